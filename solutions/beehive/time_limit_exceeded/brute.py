# Plays the season for every set of evenings.
from itertools import product

n, c, d = map(int, input().split())
prices = list(map(int, input().split()))
best = 0
for plan in product([False, True], repeat=n):
    coins = jars = upset = 0
    for price, opens in zip(prices, plan):
        if upset:
            upset -= 1
        elif jars < c:
            jars += 1
        if opens:
            coins, jars, upset = coins + jars * price, 0, d
    best = max(best, coins)
print(best)
