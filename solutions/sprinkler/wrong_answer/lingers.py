# Spends two minutes over each end bed.
from itertools import accumulate

n, q = map(int, input().split())
a = list(map(int, input().split()))
sums = [0, *accumulate(a + a[::-1])]
for _ in range(q):
    first, last = map(int, input().split())
    laps = last // (2 * n) - (first - 1) // (2 * n)
    print(laps * sums[-1] + sums[last % (2 * n)] - sums[(first - 1) % (2 * n)])
