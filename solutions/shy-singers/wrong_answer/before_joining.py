# Takes the day on which a choir grew large enough, even if the singer joined it later.
from bisect import bisect_left

n, m = map(int, input().split())
k = list(map(int, input().split()))
parent, growth = {}, [[(1, 0)] for _ in range(n + 1)]


def climb(i, needed=n + 1):
    return climb(parent[i], needed) if i in parent and growth[i][-1][0] < needed else i


for day in range(1, m + 1):
    small, large = sorted((climb(int(i)) for i in input().split()), key=lambda i: growth[i][-1])
    if small != large:
        parent[small] = large
        growth[large].append((growth[large][-1][0] + growth[small][-1][0], day))
for i, needed in enumerate(k, 1):
    sizes = growth[climb(i, needed)]
    print(sizes[bisect_left(sizes, (needed,))][1] if sizes[-1][0] >= needed else -1)
