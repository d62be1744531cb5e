# Works out every square of the board, by trying every move from it.
# Stress it with --where "x <= 50 and y <= 50".
def distances(x, y):
    return [
        next((d for d in range(1, most + 1) if lost[(x - d * dx) * size + y - d * dy]), 0)
        for dx, dy, most in ((1, 0, x), (0, 1, y), (1, 1, min(x, y)))
    ]


games = [tuple(map(int, input().split())) for _ in range(int(input()))]
size = max(map(max, games)) + 1
lost = [False] * size**2
for x in range(size):
    for y in range(size):
        lost[x * size + y] = not any(distances(x, y))
for x, y in games:
    print(*distances(x, y))
