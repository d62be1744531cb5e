# Compares every pumpkin with every other.
n = int(input())
w = list(map(int, input().split()))
margins = [min(abs(w[i] - w[j]) for j in range(n) if j != i) for i in range(n)]
print(margins.index(max(margins)) + 1, max(margins))
