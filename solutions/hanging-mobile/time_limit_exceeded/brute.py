# Hangs the mobile by each bead in turn.
import sys

sys.setrecursionlimit(10**6)
n = int(input())
w = dict(enumerate(map(int, input().split()), 1))
joined = {bead: set() for bead in w}
for _ in range(n - 1):
    u, v = map(int, input().split())
    joined[u].add(v)
    joined[v].add(u)


def hang(bead, above, tilts):
    loads = [hang(other, bead, tilts) for other in joined[bead] - {above}]
    tilts.append(max(loads) - min(loads) if loads else 0)
    return w[bead] + sum(loads)


for hook in w:
    tilts = []
    hang(hook, None, tilts)
    print(sum(tilts))
