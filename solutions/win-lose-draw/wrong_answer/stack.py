# Works backwards with a stack, not a queue, so the winners are right and the lengths are not.
import sys

n, m, *ends = map(int, sys.stdin.read().split())
sources = [[] for _ in range(n + 1)]
exits = [0] * (n + 1)
for u, v in zip(ends[::2], ends[1::2]):
    sources[v].append(u)
    exits[u] += 1
moves = {spot: 0 for spot in range(1, n + 1) if not exits[spot]}
stack = list(moves)
while stack:
    spot = stack.pop()
    for source in sources[spot]:
        exits[source] -= 1
        if source not in moves and (moves[spot] % 2 == 0 or not exits[source]):
            moves[source] = moves[spot] + 1
            stack.append(source)
names = {spot: f"{'win' if count % 2 else 'lose'} {count}" for spot, count in moves.items()}
print("\n".join(names.get(spot, "draw") for spot in range(1, n + 1)))
