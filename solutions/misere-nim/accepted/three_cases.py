# No big heap, one, or several.
for _ in range(int(input())):
    n = int(input())
    heaps = [int(heap) for heap in input().split()]
    singles = heaps.count(1)
    if singles == n:
        takes = [1 - n % 2] * n
    elif singles == n - 1:
        takes = [0 if heap == 1 else heap - n % 2 for heap in heaps]
    else:
        total = 0
        for heap in heaps:
            total ^= heap
        takes = [max(heap - (heap ^ total), 0) for heap in heaps]
    print(" ".join(map(str, takes)))
