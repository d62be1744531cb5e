# Looks 0 moves ahead from every spot, then 1, then 2, until that decides nothing new.
# Stress it with --where "n <= 200 and m <= 400".
n, m = map(int, input().split())
targets = {spot: [] for spot in range(1, n + 1)}
for _ in range(m):
    u, v = map(int, input().split())
    targets[u].append(v)
results = {}
for moves in range(n):
    won = {spot for spot, (result, _) in results.items() if result == "win"}
    lost = results.keys() - won
    for spot in targets.keys() - results.keys():
        if any(target in lost for target in targets[spot]):
            results[spot] = "win", moves
        elif all(target in won for target in targets[spot]):
            results[spot] = "lose", moves
    if len(results) == len(won) + len(lost):
        break
for spot in targets:
    print(*results.get(spot, ["draw"]))
