# Builds a chain without each corner in turn, which is slow when most legs are corners.
from bisect import bisect_left

n, q = map(int, input().split())
points = [tuple(map(int, input().split())) for _ in range(n + q)]
words = ["safe"] * q


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])


def mark_outside(legs, side, word):
    chain = []
    for leg in legs:
        while len(chain) > 1 and side * turn(chain[-2], chain[-1], leg) <= 0:
            chain.pop()
        chain.append(leg)
    for j, place in enumerate(points[n:]):
        i = bisect_left(chain, place)
        if not chain[0] <= place <= chain[-1] or side * turn(chain[i - 1], chain[i], place) < 0:
            words[j] = min(words[j], word)
    return chain


legs = sorted(points[:n])
for side in 1, -1:
    for corner in mark_outside(legs, side, "falls"):
        mark_outside([leg for leg in legs if leg != corner], side, "risky")
print("\n".join(words))
