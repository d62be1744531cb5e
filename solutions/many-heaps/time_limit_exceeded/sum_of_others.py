# Adds up the other heaps afresh for each heap, in quadratic time.
input()
heaps = [int(heap) for heap in input().split()]
for at, heap in enumerate(heaps):
    others = 0
    for other in heaps[:at] + heaps[at + 1 :]:
        others ^= other
    if others < heap:
        print(at + 1, heap - others)
        break
else:
    print("lose")
