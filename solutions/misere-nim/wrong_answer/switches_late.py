# Plays ordinary Nim until only single stones are left, which is one move too long.
for _ in range(int(input())):
    input()
    heaps = [int(heap) for heap in input().split()]
    total = 1 if max(heaps) == 1 else 0
    for heap in heaps:
        total ^= heap
    print(*(max(heap - (heap ^ total), 0) for heap in heaps))
