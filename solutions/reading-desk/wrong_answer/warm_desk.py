# Counts the trips of one long day, so that a plan starts with books on the desk.
n, k, q = map(int, input().split())
desk, trips = {}, [0]
for book in input().split():
    trips.append(trips[-1] + desk.pop(book, 1))
    desk[book] = 0
    if len(desk) > k:
        del desk[next(iter(desk))]
for _ in range(q):
    first, last = map(int, input().split())
    print(trips[last] - trips[first - 1])
