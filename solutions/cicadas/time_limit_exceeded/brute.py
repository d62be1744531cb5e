# Waits for the first year of every chorus. Stress it with --where "m <= 100".
from itertools import combinations

n, k, m = map(int, input().split())
recorded = [0] * m
for chorus in combinations(map(int, input().split()), k):
    for year in range(1, m + 1):
        if all(year % period == 0 for period in chorus):
            recorded[year - 1] += 1
            break
print(*(count % (10**9 + 7) for count in recorded))
