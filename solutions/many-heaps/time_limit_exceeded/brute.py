# Tries every move, and every reply to it. Stress it with --where "n <= 4 and a <= 7".
import sys
from functools import lru_cache


@lru_cache(10**5)
def winning_move(heaps):
    for at, heap in enumerate(heaps):
        for left in range(heap):
            if not winning_move(heaps[:at] + (left,) + heaps[at + 1 :]):
                return at + 1, heap - left
    return None


sys.setrecursionlimit(10**6)
input()
print(*winning_move(tuple(map(int, input().split()))) or ["lose"])
