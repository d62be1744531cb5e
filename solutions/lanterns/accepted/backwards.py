# Chooses from the last lantern back. Each loses the time that it takes to hang those after it.
import sys

n, *rest = map(int, sys.stdin.read().split())
hanging, burning = rest[::2], rest[1::2]
backwards = sorted(range(n), key=lambda i: hanging[i] + burning[i])
after, left = 0, []
for i in backwards:
    left.append(burning[i] - after)
    after += hanging[i]
if min(left) < 1:
    print("impossible")
else:
    print(min(left))
    print(" ".join(str(i + 1) for i in reversed(backwards)))
