# Follows the sprinkler minute by minute. Stress it with --where "r <= 500".
n, q = map(int, input().split())
a = list(map(int, input().split()))
for _ in range(q):
    first, last = map(int, input().split())
    bed, step, total = 0, 1, 0
    for minute in range(1, last + 1):
        if minute >= first:
            total += a[bed]
        if not 0 <= bed + step < n:
            step = -step
        bed += step
    print(total)
