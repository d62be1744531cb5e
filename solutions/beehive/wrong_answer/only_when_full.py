# Opens the hive only when it is full, or on the last day.
n, c, d = map(int, input().split())
best = [0]
for day, price in enumerate(map(int, input().split()), 1):
    amounts = range(1, c + 1) if day == n else [c]
    sales = [best[max(day - jars - d, 0)] + jars * price for jars in amounts if jars <= day]
    best.append(max([best[-1], *sales]))
print(best[n])
