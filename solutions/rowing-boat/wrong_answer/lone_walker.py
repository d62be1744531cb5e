# Prints -1 for a club of one.
n, c = map(int, input().split())
print(2 * ((n + c - 3) // (c - 1)) - 1)
