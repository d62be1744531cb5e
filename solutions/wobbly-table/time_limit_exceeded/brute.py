# Takes away each leg in turn. A point is in a hull if it is in a triangle of its points, flat or not.
from itertools import combinations_with_replacement

n, q = map(int, input().split())
legs = [tuple(map(int, input().split())) for _ in range(n)]


def holds(triangle, u, v):
    xs, ys = [x - u for x, _ in triangle], [y - v for _, y in triangle]
    turns = [xs[i - 1] * ys[i] - ys[i - 1] * xs[i] for i in range(3)]
    in_box = min(xs) <= 0 <= max(xs) and min(ys) <= 0 <= max(ys)
    return in_box and (min(turns) >= 0 or max(turns) <= 0)


def stands(legs, u, v):
    return any(holds(triangle, u, v) for triangle in combinations_with_replacement(legs, 3))


for _ in range(q):
    u, v = map(int, input().split())
    if not stands(legs, u, v):
        print("falls")
    elif all(stands(legs[:i] + legs[i + 1 :], u, v) for i in range(n)):
        print("safe")
    else:
        print("risky")
