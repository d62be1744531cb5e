# Goes from spot n down to spot 1, as if every arrow led to a higher number.
import sys

n, m, *ends = map(int, sys.stdin.read().split())
targets = [[] for _ in range(n + 1)]
for u, v in zip(ends[::2], ends[1::2]):
    targets[u].append(v)
values = [0] * (n + 1)
for spot in range(n, 0, -1):
    seen = {values[target] for target in targets[spot]}
    while values[spot] in seen:
        values[spot] += 1
print(" ".join(map(str, values[1:])))
