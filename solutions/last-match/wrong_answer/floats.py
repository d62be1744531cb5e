# Divides in floating point, which holds only 53 bits.
for _ in range(int(input())):
    n, k = map(int, input().split())
    rounds = int((n - 1) / (k + 1))
    print(n - 1 - rounds * (k + 1))
