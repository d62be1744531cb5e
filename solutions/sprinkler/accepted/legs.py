# Counts legs of n - 1 minutes, outward and homeward, with prefix sums of the beds alone.
import sys
from itertools import accumulate

n, q, *rest = map(int, sys.stdin.read().split())
sums = [0, *accumulate(rest[:n])]
outward, homeward = sums[n - 1], sums[n] - sums[1]


def used(minutes):
    legs, extra = divmod(minutes, n - 1)
    laps = legs // 2 * (outward + homeward)
    if legs % 2:
        return laps + outward + sums[n] - sums[n - extra]
    return laps + sums[extra]


bills = zip(rest[n::2], rest[n + 1 :: 2])
print("\n".join(str(used(last) - used(first - 1)) for first, last in bills))
