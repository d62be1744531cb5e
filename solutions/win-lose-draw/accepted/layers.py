# Peels off the spots lost in 0 moves, then those won in 1, those lost in 2, and so on.
import sys

n, m, *ends = map(int, sys.stdin.read().split())
sources = [[] for _ in range(n + 1)]
exits = [0] * (n + 1)
for u, v in zip(ends[::2], ends[1::2]):
    sources[v].append(u)
    exits[u] += 1
results = ["draw"] * (n + 1)
lost = [spot for spot in range(1, n + 1) if not exits[spot]]
moves = 0
while lost:
    won = []
    for spot in lost:
        results[spot] = f"lose {moves}"
        for source in sources[spot]:
            if results[source] == "draw":
                results[source] = f"win {moves + 1}"
                won.append(source)
    lost = []
    for spot in won:
        for source in sources[spot]:
            exits[source] -= 1
            if not exits[source]:
                lost.append(source)
    moves += 2
print("\n".join(results[1:]))
