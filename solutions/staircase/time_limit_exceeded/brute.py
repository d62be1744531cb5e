# Tries every move, and every reply to it. Stress it with --where "t <= 50 and n <= 4 and a <= 4".
import sys
from functools import lru_cache


def after_moves(steps):
    for at, marbles in enumerate(steps):
        for roll in range(marbles, 0, -1):
            after = list(steps)
            after[at] -= roll
            if at > 0:
                after[at - 1] += roll
            yield tuple(after)


@lru_cache(10**5)
def wins(steps):
    return any(not wins(after) for after in after_moves(steps))


sys.setrecursionlimit(10**6)
for _ in range(int(input())):
    input()
    print(sum(not wins(after) for after in after_moves(tuple(map(int, input().split())))))
