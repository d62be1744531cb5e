# Tries every move, and every reply to it. Stress it with --where "t <= 50 and n <= 4 and a <= 7".
import sys
from functools import lru_cache


def winning_take(heaps, at):
    for left in range(heaps[at]):
        if not wins(heaps[:at] + (left,) + heaps[at + 1 :]):
            return heaps[at] - left
    return 0


@lru_cache(10**5)
def wins(heaps):
    # At an empty table, the other player has just taken the last stone.
    return not any(heaps) or any(winning_take(heaps, at) for at in range(len(heaps)))


sys.setrecursionlimit(10**6)
for _ in range(int(input())):
    n = int(input())
    heaps = tuple(map(int, input().split()))
    print(*(winning_take(heaps, at) for at in range(n)))
