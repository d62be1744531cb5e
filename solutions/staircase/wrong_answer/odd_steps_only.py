# Forgets the moves that win by adding marbles to an odd step.
for _ in range(int(input())):
    input()
    odd = [int(marbles) for marbles in input().split()[::2]]
    total = 0
    for marbles in odd:
        total ^= marbles
    print(sum(marbles ^ total < marbles for marbles in odd))
