# `sprague solve` shows that a heap is lost when it is 0 or 2 more than a multiple of 7.
import sys

for line in sys.stdin:
    stones = int(line)
    winning = [take for take in (1, 3, 4) if take <= stones and (stones - take) % 7 in (0, 2)]
    print(max(winning, default=1), flush=True)
