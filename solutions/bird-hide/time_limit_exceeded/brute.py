# Counts the species of every extract.
from collections import Counter

n, k = map(int, input().split())
s = input().split()
total = 0
for start in range(n):
    for end in range(start + 1, n + 1):
        total += sum(count >= 2 for count in Counter(s[start:end]).values()) >= k
print(total)
