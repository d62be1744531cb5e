n = int(input())
jumps, end, farthest = 0, 1, 1
for stone, a in enumerate(map(int, input().split()), 1):
    if stone > end:
        jumps, end = jumps + 1, farthest
    farthest = max(farthest, stone + a)
print(jumps)
