# Counts the citations between two of a book, not the different books.
from bisect import bisect_left, insort

n, k, q = map(int, input().split())
books = input().split()
plans = sorted((*map(int, input().split()[::-1]), plan) for plan in range(q))
cited, stays, trips, now = {}, [], [0] * q, 0
for last, first, plan in plans:
    for book in books[now:last]:
        now += 1
        if book in cited and now - cited[book] <= k:
            insort(stays, cited[book])
        cited[book] = now
    trips[plan] = last - first + 1 - len(stays) + bisect_left(stays, first)
print(*trips, sep="\n")
