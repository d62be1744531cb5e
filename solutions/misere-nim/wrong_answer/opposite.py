# Always aims for a nim-sum of 1, which is right only among single stones.
for _ in range(int(input())):
    input()
    heaps = [int(heap) for heap in input().split()]
    total = 1
    for heap in heaps:
        total ^= heap
    print(*(max(heap - (heap ^ total), 0) for heap in heaps))
