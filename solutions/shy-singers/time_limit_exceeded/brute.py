# Looks at every singer on every day.
n, m = map(int, input().split())
k = list(map(int, input().split()))
choir, first = list(range(n)), [-1] * n
for day in range(1, m + 1):
    one, other = (choir[int(singer) - 1] for singer in input().split())
    choir = [one if c == other else c for c in choir]
    for i in range(n):
        if first[i] == -1 and choir.count(choir[i]) >= k[i]:
            first[i] = day
print(*first)
