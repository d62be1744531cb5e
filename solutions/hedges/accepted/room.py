# Searches ahead, and counts the squares that each gardener reaches first.
# Square (row, column) is bit 9 * row + column, so that no shift leads from one edge to the other.
import sys

WAYS = (-10, -9, -8, -1, 1, 8, 9, 10)
POSITIONS = 1500


def walks(free, at):
    for way in WAYS:
        left = free
        for to in (at + way, at + 2 * way, at + 3 * way):
            if to < 0 or not left >> to & 1:
                break
            left ^= 1 << to
            yield left, to


def spread(squares):
    squares |= squares << 1 | squares >> 1
    return squares | squares << 9 | squares >> 9


def room(free, own, other):
    own, other, lead = 1 << own, 1 << other, 0
    while own or other:
        own, other = spread(own) & free, spread(other) & free
        free &= ~(own | other)
        lead += bin(own).count("1") - bin(other).count("1")
    return lead


def search(free, own, other, depth, floor, cap):
    global searched
    searched += 1
    if depth == 0:
        return (room(free, own, other) if spread(1 << own) & free else -100), None
    best = -100 - depth, None
    for left, to in walks(free, own):
        value = -search(left, other, to, depth - 1, -cap, -max(floor, best[0]))[0]
        if value > best[0]:
            best = value, to
        if value >= cap:
            break
    return best


for line in sys.stdin:
    lawn, mover = line.split()
    free = sum(1 << at for at, square in enumerate(lawn) if square == ".")
    own, other = lawn.index(mover), lawn.index("B" if mover == "A" else "A")
    searched = 0
    for depth in range(2, 30):
        _, to = search(free, own, other, depth, -1000, 1000)
        if searched > POSITIONS:
            break
    print(to // 9 + 1, to % 9 + 1, flush=True)
