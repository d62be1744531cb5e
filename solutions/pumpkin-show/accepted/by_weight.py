# Sorts the weights alone, and looks each pumpkin's margin up by its weight.
from math import inf

input()
weights = list(map(int, input().split()))
line = [-inf, *sorted(weights), inf]
margin = {w: min(w - below, above - w) for below, w, above in zip(line, line[1:], line[2:])}
winner = max(weights, key=margin.get)
print(weights.index(winner) + 1, margin[winner])
