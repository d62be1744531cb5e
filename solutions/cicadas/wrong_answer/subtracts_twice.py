# Takes away all that could be heard in each divisor, not just what was new in it.
from collections import Counter
from functools import cache
from math import comb

n, k, m = map(int, input().split())
periods = Counter(map(int, input().split()))
choose_k = cache(lambda broods: comb(broods, k) % (10**9 + 7))
out = [0] * (m + 1)
for period, broods in periods.items():
    out[period::period] = [count + broods for count in out[period::period]]
new = list(map(choose_k, out))
for year in range(1, m // 2 + 1):
    if heard := choose_k(out[year]):
        new[2 * year :: year] = [count - heard for count in new[2 * year :: year]]
print(*(count % (10**9 + 7) for count in new[1:]))
