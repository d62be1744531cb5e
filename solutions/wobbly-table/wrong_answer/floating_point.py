# Takes the cross products in floating point, which cannot tell a place from an edge close by.
from bisect import bisect_left

n, q = map(int, input().split())
points = [tuple(map(float, input().split())) for _ in range(n + q)]


def above(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])


def upper(legs):
    chain = []
    for leg in sorted(legs):
        while len(chain) > 1 and not above(chain[-2], leg, chain[-1]):
            del chain[-1]
        chain += [leg]
    return chain


def under(chain, place):
    i = bisect_left(chain, place)
    return chain[0] <= place <= chain[-1] and not above(chain[i - 1], chain[i], place)


levels = [2] * q
for half in points, [(-x, -y) for x, y in points]:
    whole = upper(half[:n])
    even, odd = (upper(set(half[:n]) - set(whole[start::2])) for start in (0, 1))
    for i, place in enumerate(half[n:]):
        level = under(whole, place) + (under(even, place) and under(odd, place))
        levels[i] = min(levels[i], level)
print("\n".join(["falls", "risky", "safe"][level] for level in levels))
