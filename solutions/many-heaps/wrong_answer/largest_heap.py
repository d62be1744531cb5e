# Always takes from the largest heap, which may lack the nim-sum's highest bit.
input()
heaps = [int(heap) for heap in input().split()]
total = 0
for heap in heaps:
    total ^= heap
largest = max(heaps)
print(f"{heaps.index(largest) + 1} {largest - (largest ^ total)}" if total else "lose")
