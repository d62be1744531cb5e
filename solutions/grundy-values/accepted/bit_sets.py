# Each spot hands its value back along the arrows, as a bit. The mex is the lowest bit not set.
import sys

n, m, *ends = map(int, sys.stdin.read().split())
sources = [[] for _ in range(n + 1)]
waiting = [0] * (n + 1)
for u, v in zip(ends[::2], ends[1::2]):
    sources[v].append(u)
    waiting[u] += 1
seen = [0] * (n + 1)
values = [0] * (n + 1)
order = [spot for spot in range(1, n + 1) if not waiting[spot]]
for spot in order:
    bit = ~seen[spot] & (seen[spot] + 1)
    values[spot] = bit.bit_length() - 1
    for source in sources[spot]:
        seen[source] |= bit
        waiting[source] -= 1
        if not waiting[source]:
            order.append(source)
print(" ".join(map(str, values[1:])))
