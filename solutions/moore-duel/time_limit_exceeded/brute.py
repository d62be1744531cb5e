# Tries every move, and every reply to it. Stress it with --where "n <= 4 and a <= 5".
from functools import lru_cache


def lowered(heaps, most):
    """Every way to lower up to `most` of the heaps."""
    if heaps and most:
        for left in range(heaps[0] + 1):
            for rest in lowered(heaps[1:], most - (left < heaps[0])):
                yield (left, *rest)
    else:
        yield heaps


@lru_cache(10**5)
def winning_move(heaps):
    moves = (after for after in lowered(heaps, k) if after != heaps)
    return next((after for after in moves if not winning_move(after)), None)


def read():
    return tuple(map(int, input().split()))


n, k = read()
heaps = read()
starts = winning_move(heaps) is not None
print("first" if starts else "second", flush=True)
while any(heaps):
    heaps = winning_move(heaps if starts else read())
    print(*heaps, flush=True)
    starts = False
