# Colours the corners round the hull so that neighbours differ, and builds a hull without each colour.
import sys
from bisect import bisect_left


def chain(points):
    corners = []
    for point in points:
        x, y = point
        while len(corners) > 1:
            (ax, ay), (bx, by) = corners[-2], corners[-1]
            if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                break
            corners.pop()
        corners.append(point)
    return corners


def hull(points):
    return chain(points), chain(reversed(points))[::-1]


def held(lower, upper, places):
    places = [place for place in places if lower[0] <= place <= lower[-1]]
    for corners, side in (lower, 1), (upper, -1):
        kept, i = [], 0
        for place in places:
            if corners[i] < place:
                i = bisect_left(corners, place, i)
            (ax, ay), (bx, by), (x, y) = corners[i - 1], corners[i], place
            if side * ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) >= 0:
                kept.append(place)
        places = kept
    return places


def main():
    n, q, *rest = map(int, sys.stdin.buffer.read().split())
    points = list(zip(rest[::2], rest[1::2]))
    legs, places = sorted(points[:n]), points[n:]
    lower, upper = hull(legs)
    ring = lower + upper[-2:0:-1]
    safe = held(lower, upper, sorted(places))
    words = dict.fromkeys(safe, "risky")
    for gone in map(set, (ring[:1], ring[1::2], ring[2::2])):
        safe = held(*hull([leg for leg in legs if leg not in gone]), safe)
    words.update(dict.fromkeys(safe, "safe"))
    print("\n".join(words.get(place, "falls") for place in places))


main()
