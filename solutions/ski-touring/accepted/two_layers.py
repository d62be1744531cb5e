# Builds a graph in which hut v is vertex v without skins, and vertex -v with them.
import sys
from heapq import heappop, heappush


def main():
    n, m, k, *rest = map(int, sys.stdin.read().split())
    height = [None, *rest[:n]]
    edges = [[(-v, k)] for v in [*range(n + 1), *range(-n, 0)]]
    for u, v, seconds in zip(rest[n::3], rest[n + 1 :: 3], rest[n + 2 :: 3]):
        for high, low in (u, v), (v, u):
            if height[high] >= height[low]:
                edges[high].append((low, seconds))
                edges[-low].append((-high, seconds))

    best = [10**18] * len(edges)
    best[1] = 0
    heap = [(0, 1)]
    while heap:
        time, u = heappop(heap)
        if time == best[u]:
            for v, seconds in edges[u]:
                if time + seconds < best[v]:
                    best[v] = time + seconds
                    heappush(heap, (best[v], v))
    print(*(min(best[v], best[-v]) for v in range(2, n + 1)))


main()
