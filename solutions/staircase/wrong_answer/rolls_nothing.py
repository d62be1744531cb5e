# In a lost game, counts rolling no marbles as a move.
for _ in range(int(input())):
    input()
    steps = [int(marbles) for marbles in input().split()] + [0]
    total = 0
    for marbles in steps[::2]:
        total ^= marbles
    print(sum(odd ^ total <= odd + above for odd, above in zip(steps[::2], steps[1::2])))
