# Lets the boat come back with no one in it.
n, c = map(int, input().split())
print(2 * ((n + c - 1) // c) - 1)
