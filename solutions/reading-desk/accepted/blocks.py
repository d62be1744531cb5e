# Sweeps from the right, and counts the stays that have ended in three levels of blocks.
import sys
from collections import OrderedDict


def main():
    n, k, q, *rest = map(int, sys.stdin.buffer.read().split())
    desk, stays_until = OrderedDict(), [0] * (n + 1)
    for now, book in enumerate(rest[:n], 1):
        if book in desk:
            stays_until[desk.pop(book)] = now
        elif len(desk) == k:
            desk.popitem(last=False)
        desk[book] = now

    firsts, lasts = rest[n::2], rest[n + 1 :: 2]
    marks, small, large = bytearray(n + 1), [0] * (n + 1), [0] * (n + 1)
    trips, start = [0] * q, n
    for plan in sorted(range(q), key=firsts.__getitem__, reverse=True):
        while start >= firsts[plan]:
            if end := stays_until[start]:
                marks[end] = True
                small[end >> 8] += 1
                large[end >> 12] += 1
            start -= 1
        last = lasts[plan]
        stays = sum(large[: last >> 12]) + sum(small[last >> 12 << 4 : last >> 8])
        trips[plan] = last - start - stays - marks.count(True, last >> 8 << 8, last + 1)
    print("\n".join(map(str, trips)))


main()
