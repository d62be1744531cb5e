# Clears each column's extra ones in whichever heaps come first, and so may change more than k.
def balanced(heaps):
    after = heaps[:]
    for place in range(30):
        ones = [at for at in range(n) if after[at] >> place & 1]
        for at in ones[: len(ones) % (k + 1)]:
            after[at] ^= 1 << place
    return after


def read():
    return [int(word) for word in input().split()]


n, k = read()
heaps = read()
starts = balanced(heaps) != heaps
print("first" if starts else "second", flush=True)
while any(heaps):
    heaps = balanced(heaps if starts else read())
    print(*heaps, flush=True)
    starts = False
