# Goes on from a hut only as it first arrived there.
from heapq import heappop, heappush

n, m, k = map(int, input().split())
h = [0, *map(int, input().split())]
trails = [[] for _ in h]
for u, v, seconds in (map(int, input().split()) for _ in range(m)):
    trails[u].append((v, seconds))
    trails[v].append((u, seconds))
best, heap = {}, [(0, 1, False)]
while heap:
    time, hut, skins = heappop(heap)
    if hut not in best:
        best[hut] = time
        for to, seconds in trails[hut]:
            needed = skins if h[to] == h[hut] else h[to] > h[hut]
            heappush(heap, (time + seconds + k * (needed != skins), to, needed))
print(*(best[hut] for hut in range(2, n + 1)))
