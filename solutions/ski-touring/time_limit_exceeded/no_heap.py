# Searches all the vertices for the nearest one at each step.
n, m, k = map(int, input().split())
h = list(map(int, input().split()))
edges = [[(v ^ 1, k)] for v in range(2 * n)]
for _ in range(m):
    u, v, seconds = map(int, input().split())
    for a, b in (u - 1, v - 1), (v - 1, u - 1):
        if h[a] >= h[b]:
            edges[2 * a].append((2 * b, seconds))
            edges[2 * b + 1].append((2 * a + 1, seconds))
best = [0] + [10**18] * (2 * n - 1)
waiting = set(range(2 * n))
while waiting:
    u = min(waiting, key=lambda v: best[v])
    waiting.remove(u)
    for v, seconds in edges[u]:
        best[v] = min(best[v], best[u] + seconds)
print(*map(min, best[2::2], best[3::2]))
