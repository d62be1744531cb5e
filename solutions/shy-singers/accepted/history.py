# Notes how each root grew, then climbs from each singer to the first root that grew enough.
import sys
from bisect import bisect_left


def main():
    n, m, *rest = map(int, sys.stdin.buffer.read().split())
    parent, joined, size = [0] * (n + 1), [0] * (n + 1), [1] * (n + 1)
    growth = {}
    for day, u, v in zip(range(1, m + 1), rest[n::2], rest[n + 1 :: 2]):
        while parent[u]:
            u = parent[u]
        while parent[v]:
            v = parent[v]
        if u != v:
            if size[u] < size[v]:
                u, v = v, u
            parent[v], joined[v] = u, day
            size[u] += size[v]
            growth.setdefault(u, []).append((size[u], day))

    answers = []
    for u, needed in enumerate(rest[:n], 1):
        since = 0
        while size[u] < needed and parent[u]:
            since, u = joined[u], parent[u]
        if size[u] < needed:
            answers.append(-1)
        else:
            _, day = growth[u][bisect_left(growth[u], (needed,))]
            answers.append(max(day, since))
    print(" ".join(map(str, answers)))


main()
