# Makes every call at time n.
n = int(input())
low, high = n + 1, n * n + n
while low < high:
    middle = (low + high + 1) // 2
    print("?", n, middle, flush=True)
    low, high = (middle, high) if input() == "yes" else (low, middle - 1)
print("!", (low - 1) % n + 1, (low - 1) // n)
