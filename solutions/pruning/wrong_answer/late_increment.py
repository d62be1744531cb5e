# Writes (value ^ child) + 1 for value ^ (child + 1).
n = int(input())
branches = list(enumerate(map(int, input().split()), 2))
values = [0] * (n + 1)
for bud, parent in reversed(branches):
    values[parent] = (values[parent] ^ values[bud]) + 1
wanted = [0] * (n + 1)
for bud, parent in branches:
    wanted[bud] = (wanted[parent] ^ values[parent] ^ (values[bud] + 1)) - 1
cuts = [bud for bud, value in enumerate(wanted) if value == -1]
print(len(cuts))
print(" ".join(map(str, cuts)))
