# Tries every jump, which is quick only --where "n <= 200".
n = int(input())
a = [0, *map(int, input().split())]
jumps, after = [0] * (n + 1), [0] * (n + 1)
for stone in range(n - 1, 0, -1):
    after[stone] = min(range(stone + 1, min(n, stone + a[stone]) + 1), key=jumps.__getitem__)
    jumps[stone] = jumps[after[stone]] + 1
route = [after[1]]
while route[-1] < n:
    route.append(after[route[-1]])
print(len(route))
print(*route)
