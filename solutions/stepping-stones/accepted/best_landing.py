n = int(input())
reach = [0] + [stone + a for stone, a in enumerate(map(int, input().split()), 1)]
route, stone, seen = [], 1, 1
while reach[stone] < n:
    stone, seen = max(range(seen + 1, reach[stone] + 1), key=reach.__getitem__), reach[stone]
    route.append(stone)
print(len(route) + 1)
print(*route, n)
