# Solves the game in which the last match wins.
for _ in range(int(input())):
    n, k = map(int, input().split())
    print(n % (k + 1))
