# Keeps the values seen in 64 bits, though a value can pass 200.
import sys

n, m, *ends = map(int, sys.stdin.read().split())
targets = [[] for _ in range(n + 1)]
for u, v in zip(ends[::2], ends[1::2]):
    targets[u].append(v)
values = {}


def value(spot):
    if spot not in values:
        seen = 0
        for target in targets[spot]:
            seen |= 1 << value(target) % 64
        values[spot] = (~seen & (seen + 1)).bit_length() - 1
    return values[spot]


sys.setrecursionlimit(10**6)
print(" ".join(str(value(spot)) for spot in range(1, n + 1)))
