# Has both players take as many stones as they can.
input()
card = sorted(map(int, input().split()), reverse=True)
for heap in map(int, input().split()):
    moves = 0
    for take in card:
        moves += heap // take
        heap %= take
    print("first" if moves % 2 else "second")
