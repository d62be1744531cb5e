# Pads the sorted list with 0, which then counts as a weight.
input()
weights = list(map(int, input().split()))
line = [0, *sorted(weights), 10**18]
margin = {w: min(w - below, above - w) for below, w, above in zip(line, line[1:], line[2:])}
winner = max(weights, key=margin.get)
print(weights.index(winner) + 1, margin[winner])
