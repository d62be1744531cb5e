# Keeps the most coins for each amount of honey in the hive, while the bees are at work.
from operator import add

n, c, d = map(int, input().split())
NEVER = -(10**18)
hive = [0] + [NEVER] * c
opened = []
for price in map(int, input().split()):
    full = hive.pop()
    hive.insert(0, NEVER)
    if full > hive[c]:
        hive[c] = full
    opened.append(max(map(add, hive, range(0, price * c + 1, price))))
    if len(opened) > d:
        hive[0] = opened[-d - 1]
print(max(opened))
