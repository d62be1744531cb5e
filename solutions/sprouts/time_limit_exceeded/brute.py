# Tries every move, and every reply to it. A region of the sheet is a tuple of its boundaries, and
# a boundary is the number of free ends on it. Stress it with --where "n <= 3".
import sys
from functools import lru_cache


def after_moves(region):
    for at, ends in enumerate(region):
        others = region[:at] + region[at + 1 :]
        # A curve to another boundary joins the two, and the stroke gives back the two ends.
        for to in range(at, len(others)):
            yield [(*others[:to], ends + others[to], *others[to + 1 :])]
        # A curve to the same boundary splits the region, and may go round any of the others.
        for between in range(ends - 1):
            for chosen in range(2 ** len(others)):
                sides = [between + 1], [ends - between - 1]
                for place, other in enumerate(others):
                    sides[chosen >> place & 1].append(other)
                yield sides


@lru_cache(10**5)
def wins(regions):
    for at, region in enumerate(regions):
        for parts in after_moves(region):
            after = (*regions[:at], *regions[at + 1 :], *parts)
            if not wins(tuple(tuple(part) for part in after if sum(part) > 1)):
                return True
    return False


sys.setrecursionlimit(10**6)
print("player 1" if wins(((4,) * int(input()),)) else "player 2")
