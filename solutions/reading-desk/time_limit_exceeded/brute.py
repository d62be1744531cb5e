# Plays each plan through.
n, k, q = map(int, input().split())
books = input().split()
for _ in range(q):
    first, last = map(int, input().split())
    desk, trips = [], 0
    for book in books[first - 1 : last]:
        if book in desk:
            desk.remove(book)
        else:
            trips += 1
        desk = [*desk, book][-k:]
    print(trips)
