# Takes the skins off for a level trail.
from heapq import heappop, heappush

n, m, k = map(int, input().split())
h = [0, *map(int, input().split())]
trails = [[] for _ in h]
for _ in range(m):
    u, v, seconds = map(int, input().split())
    trails[u].append((v, seconds, h[v] > h[u]))
    trails[v].append((u, seconds, h[u] > h[v]))
first, seen, heap = {}, set(), [(0, 1, False)]
while heap:
    time, hut, skins = heappop(heap)
    first.setdefault(hut, time)
    if (hut, skins) not in seen:
        seen.add((hut, skins))
        for to, seconds, uphill in trails[hut]:
            heappush(heap, (time + seconds + k * (uphill != skins), to, uphill))
print(*(first[hut] for hut in range(2, n + 1)))
