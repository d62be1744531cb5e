# Forgets the round trip that is not full.
n, c = map(int, input().split())
print(2 * (max(n - c, 0) // (c - 1)) + 1)
