# A lost heap marks the heaps that lead to it. Bit d of `won` is the heap with d more stones.
input()
moves = sum(1 << int(take) for take in input().split())
heaps = [int(heap) for heap in input().split()]
winners = []
won = 0
for _ in range(max(heaps) + 1):
    if won & 1:
        winners.append("first")
    else:
        winners.append("second")
        won |= moves
    won >>= 1
print("\n".join(winners[heap] for heap in heaps))
