# Asks of each step how many marbles it would have to roll.
for _ in range(int(input())):
    n = int(input())
    a = [0] + [int(marbles) for marbles in input().split()]
    total = 0
    for marbles in a[1::2]:
        total ^= marbles
    moves = 0
    for step in range(1, n + 1):
        if step % 2:
            roll = a[step] - (a[step] ^ total)
        else:
            roll = (a[step - 1] ^ total) - a[step - 1]
        moves += 1 <= roll <= a[step]
    print(moves)
