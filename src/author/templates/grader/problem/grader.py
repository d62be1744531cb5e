from solution import largest

n = int(input())
print(largest(n, list(map(int, input().split()))))
