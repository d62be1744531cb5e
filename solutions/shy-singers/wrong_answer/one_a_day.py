# Pops just one singer from the heap after a merger.
from heapq import heappop, heappush

n, m = map(int, input().split())
silent = [[(int(k), i)] for i, k in enumerate(input().split())]
parent, size, first = list(range(n)), [1] * n, [-1] * n


def root(i):
    return i if parent[i] == i else root(parent[i])


for day in range(1, m + 1):
    small, large = sorted((root(int(i) - 1) for i in input().split()), key=size.__getitem__)
    if small != large:
        parent[small] = large
        size[large] += size[small]
        for singer in silent[small]:
            heappush(silent[large], singer)
        if silent[large] and silent[large][0][0] <= size[large]:
            first[heappop(silent[large])[1]] = day
print(*first)
