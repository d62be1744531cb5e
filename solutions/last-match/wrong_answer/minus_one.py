# Subtracts after taking the remainder, so a multiple of k + 1 looks lost.
for _ in range(int(input())):
    n, k = map(int, input().split())
    print(max(n % (k + 1) - 1, 0))
