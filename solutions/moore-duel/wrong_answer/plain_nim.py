# Plays ordinary Nim, whatever k is.
def nim_sum(heaps):
    total = 0
    for heap in heaps:
        total ^= heap
    return total


def read():
    return [int(word) for word in input().split()]


read()
heaps = read()
starts = nim_sum(heaps) != 0
print("first" if starts else "second", flush=True)
while any(heaps):
    heaps = heaps if starts else read()
    total = nim_sum(heaps)
    at = max(range(len(heaps)), key=lambda at: heaps[at] - (heaps[at] ^ total))
    heaps[at] ^= total
    print(*heaps, flush=True)
    starts = False
