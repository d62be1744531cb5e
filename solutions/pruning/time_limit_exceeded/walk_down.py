# Carries each cut's effect down to the ground, which takes quadratic time on a tall tree.
n = int(input())
parents = [0, 0] + [int(parent) for parent in input().split()]
values = [0] * (n + 1)
for bud in range(n, 1, -1):
    values[parents[bud]] ^= values[bud] + 1
cuts = []
for cut in range(2, n + 1):
    bud, value = cut, -1
    while bud != 1:
        value = values[parents[bud]] ^ (values[bud] + 1) ^ (value + 1)
        bud = parents[bud]
    if value == 0:
        cuts.append(cut)
print(len(cuts))
print(*cuts)
