n = int(input())
a = [0, *map(int, input().split())]
route = [1]
while route[-1] < n:
    route.append(min(n, route[-1] + a[route[-1]]))
print(len(route) - 1)
print(*route[1:])
