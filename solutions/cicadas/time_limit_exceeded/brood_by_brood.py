# Walks through the years for each brood, though many have the same short period.
from functools import cache
from math import comb

n, k, m = map(int, input().split())
out = [0] * (m + 1)
for period in map(int, input().split()):
    for year in range(period, m + 1, period):
        out[year] += 1
new = list(map(cache(lambda broods: comb(broods, k) % (10**9 + 7)), out))
for year in range(1, m + 1):
    print(new[year] % (10**9 + 7))
    for later in range(2 * year, m + 1, year):
        new[later] -= new[year]
