# Takes from the last heap that has the nim-sum's highest bit.
input()
heaps = [int(heap) for heap in input().split()]
total = 0
for heap in heaps:
    total ^= heap
if total == 0:
    print("lose")
else:
    bit = total.bit_length() - 1
    number, heap = max(pair for pair in enumerate(heaps, 1) if pair[1] >> bit & 1)
    print(number, heap - (heap ^ total))
