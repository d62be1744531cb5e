# Finds the stays once, but goes through each plan to count them.
from collections import OrderedDict

n, k, q = map(int, input().split())
desk, since = OrderedDict(), []
for now, book in enumerate(input().split(), 1):
    since.append(desk.pop(book, 0))
    desk[book] = now
    if len(desk) > k:
        desk.popitem(last=False)
for _ in range(q):
    first, last = map(int, input().split())
    print(sum(place < first for place in since[first - 1 : last]))
