# Follows every tour that visits no hut twice, and changes the skins when it has to.
import sys

sys.setrecursionlimit(10**6)
n, m, k = map(int, input().split())
h = dict(enumerate(map(int, input().split()), 1))
trails = {hut: {} for hut in h}
for _ in range(m):
    u, v, seconds = map(int, input().split())
    trails[u][v] = trails[v][u] = seconds
best, visited = {}, set()


def tour(hut, skins, time):
    best[hut] = min(best.get(hut, time), time)
    visited.add(hut)
    for to, seconds in trails[hut].items():
        if to not in visited:
            needed = skins if h[to] == h[hut] else h[to] > h[hut]
            tour(to, needed, time + seconds + k * (needed != skins))
    visited.remove(hut)


tour(1, False, 0)
print(*(best[hut] for hut in range(2, n + 1)))
