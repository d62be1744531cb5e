# Takes away all the corners at once, and calls a place safe only if the other legs hold it.
from bisect import bisect_left

n, q = map(int, input().split())
points = [tuple(map(int, input().split())) for _ in range(n + q)]


def cross(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def hull(legs):
    chains = {1: [], -1: []}
    for side, chain in chains.items():
        for leg in sorted(legs):
            while len(chain) > 1 and side * cross(*chain[-2:], leg) <= 0:
                chain.pop()
            chain.append(leg)
    return chains


def holds(chains, place):
    for side, chain in chains.items():
        if not chain or not chain[0] <= place <= chain[-1]:
            return False
        i = bisect_left(chain, place)
        if side * cross(chain[i - 1], chain[i], place) < 0:
            return False
    return True


outer = hull(points[:n])
inner = hull(set(points[:n]).difference(*outer.values()))
for place in points[n:]:
    print("safe" if holds(inner, place) else "risky" if holds(outer, place) else "falls")
