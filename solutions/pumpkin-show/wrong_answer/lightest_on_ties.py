# Gives a tie to the lightest pumpkin, not to the first to arrive.
from math import inf

n = int(input())
weights = list(map(int, input().split()))
line = [-inf, *sorted(weights), inf]
margins = [min(line[i + 1] - line[i], line[i + 2] - line[i + 1]) for i in range(n)]
print(weights.index(line[margins.index(max(margins)) + 1]) + 1, max(margins))
