# Plays out the game with each size of heap in turn, and remembers nothing.
# Stress it with --where "n <= 8".
import sys


def wins(spot, heap):
    for left in range(heap):
        if not wins(spot, left):
            return True
    for target in targets[spot]:
        if not wins(target, heap):
            return True
    return False


sys.setrecursionlimit(10**6)
n, m = map(int, input().split())
targets = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v = map(int, input().split())
    targets[u].append(v)
print(*(next(heap for heap in range(n) if not wins(spot, heap)) for spot in range(1, n + 1)))
