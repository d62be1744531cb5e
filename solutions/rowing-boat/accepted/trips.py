# Makes round trips until those who are left fit in the boat.
waiting, seats = map(int, input().split())
crossings = 1
while waiting > seats:
    waiting -= seats - 1
    crossings += 2
print(crossings)
