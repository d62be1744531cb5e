# Recurses along the arrows, deeper than Python allows by default.
import sys

n, m, *ends = map(int, sys.stdin.read().split())
targets = [[] for _ in range(n + 1)]
for u, v in zip(ends[::2], ends[1::2]):
    targets[u].append(v)
values = {}


def value(spot):
    if spot not in values:
        seen = {value(target) for target in targets[spot]}
        values[spot] = min(set(range(len(seen) + 1)) - seen)
    return values[spot]


print(" ".join(str(value(spot)) for spot in range(1, n + 1)))
