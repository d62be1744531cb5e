# Decides a spot only once all its targets are decided, so any way into a cycle looks like a draw.
import sys

n, m, *ends = map(int, sys.stdin.read().split())
sources = [[] for _ in range(n + 1)]
exits = [0] * (n + 1)
for u, v in zip(ends[::2], ends[1::2]):
    sources[v].append(u)
    exits[u] += 1
lengths = [[] for _ in range(n + 1)]
results = ["draw"] * (n + 1)
order = [spot for spot in range(1, n + 1) if not exits[spot]]
for spot in order:
    wins = [length for length in lengths[spot] if length % 2]
    moves = min(wins) if wins else max(lengths[spot], default=0)
    results[spot] = f"{'win' if wins else 'lose'} {moves}"
    for source in sources[spot]:
        lengths[source].append(moves + 1)
        exits[source] -= 1
        if not exits[source]:
            order.append(source)
print("\n".join(results[1:]))
