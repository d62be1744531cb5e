# A cut gives its bud the value -1, as its branch is then worth 0. Above it the wanted values stay
# below -1, so they need no case of their own.
n = int(input())
branches = list(enumerate(map(int, input().split()), 2))
values = [0] * (n + 1)
for bud, parent in reversed(branches):
    values[parent] ^= values[bud] + 1
wanted = [0] * (n + 1)
for bud, parent in branches:
    wanted[bud] = (wanted[parent] ^ values[parent] ^ (values[bud] + 1)) - 1
cuts = [bud for bud, value in enumerate(wanted) if value == -1]
print(len(cuts))
print(" ".join(map(str, cuts)))
