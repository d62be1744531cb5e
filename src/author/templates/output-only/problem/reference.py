n = int(input())
print(next(factor for factor in range(2, n) if n % factor == 0))
