# Tries every earlier day for the opening before this one.
n, c, d = map(int, input().split())
opened = []
for day, price in enumerate(map(int, input().split())):
    best = min(c, day + 1) * price
    for earlier in range(day - d):
        best = max(best, opened[earlier] + min(c, day - earlier - d) * price)
    opened.append(best)
print(max(opened))
