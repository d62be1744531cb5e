# Take one match fewer than you would if the last match won. Where that game is lost, take k.
for _ in range(int(input())):
    n, k = map(int, input().split())
    usual = n % (k + 1)
    print(usual - 1 if usual else k)
