# Tries every load on every crossing.
n, c = map(int, input().split())
crossings = 0
waiting = {n}
seen = [{n}, set()]
while 0 not in waiting:
    if crossings % 2 == 0:
        waiting = {w - load for w in waiting for load in range(1, min(c, w) + 1)}
    else:
        waiting = {w + load for w in waiting for load in range(1, min(c, n - w) + 1)}
    crossings += 1
    waiting -= seen[crossings % 2]
    seen[crossings % 2] |= waiting
print(crossings)
