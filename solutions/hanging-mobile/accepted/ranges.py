# In preorder, the hooks beyond a thread are one range or all but one. Adds each tilt to its hooks.
import sys
from itertools import accumulate


def main():
    n, *rest = map(int, sys.stdin.read().split())
    weight = [0, *rest[:n]]
    total = sum(weight)
    below = [[] for _ in weight]
    for u, v in zip(rest[n::2], rest[n + 1 :: 2]):
        below[u].append(v)
        below[v].append(u)
    order, stack = [], [1]
    place, size = [0] * len(weight), [1] * len(weight)
    while stack:
        u = stack.pop()
        place[u] = len(order)
        order.append(u)
        for v in below[u]:
            below[v].remove(u)
            stack.append(v)

    steps = [0] * (n + 1)
    for u in reversed(order):
        loads = []
        for v in below[u]:
            weight[u] += weight[v]
            size[u] += size[v]
            loads.append((weight[v], v))
        if u != 1:
            loads.append((total - weight[u], u))
        if len(loads) < 2:
            continue
        loads.sort()
        steps[0] += loads[-1][0] - loads[0][0]
        for (_, v), drop in (
            (loads[0], loads[1][0] - loads[0][0]),
            (loads[-1], loads[-1][0] - loads[-2][0]),
        ):
            if v == u:
                steps[0] -= drop
                drop = -drop
            steps[place[v]] -= drop
            steps[place[v] + size[v]] += drop
    sums = list(accumulate(steps))
    print(*(sums[p] for p in place[1:]))


main()
