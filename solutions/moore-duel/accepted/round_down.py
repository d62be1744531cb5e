# A heap that has lost a bit gets ones in every lower column. Each column then only sheds ones,
# and sheds them from such heaps first.
def balanced(heaps):
    after = heaps[:]
    for place in reversed(range(30)):
        bit = 1 << place
        ones = [at for at in range(n) if after[at] & bit]
        ones.sort(key=lambda at: after[at] == heaps[at])
        for at in ones[: len(ones) % (k + 1)]:
            after[at] = (after[at] ^ bit) | (bit - 1)
    return after


def read():
    return [int(word) for word in input().split()]


n, k = read()
heaps = read()
starts = balanced(heaps) != heaps
print("first" if starts else "second", flush=True)
while any(heaps):
    heaps = balanced(heaps if starts else read())
    print(" ".join(map(str, heaps)), flush=True)
    starts = False
