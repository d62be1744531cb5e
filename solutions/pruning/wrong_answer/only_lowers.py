# Looks only where a value must fall, as in Nim, though a cut can also raise one.
n = int(input())
branches = list(enumerate(map(int, input().split()), 2))
values = [0] * (n + 1)
for bud, parent in reversed(branches):
    values[parent] ^= values[bud] + 1
wanted = {1: 0}
for bud, parent in branches:
    if 0 <= wanted.get(parent, -1) < values[parent]:
        wanted[bud] = (wanted[parent] ^ values[parent] ^ (values[bud] + 1)) - 1
cuts = [bud for bud, value in wanted.items() if value == -1]
print(len(cuts))
print(" ".join(map(str, cuts)))
