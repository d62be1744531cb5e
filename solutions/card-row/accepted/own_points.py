# The mover gets all of a stretch but what the opponent gets, and so leaves the poorest stretch.
from itertools import accumulate

n = int(input())
cards = [int(card) for card in input().split()]
sums = [0, *accumulate(cards)]
shorter, points = [0] * (n + 1), cards
for length in range(2, n + 1):
    left_over = map(min, points, points[1:], shorter, shorter[2:])
    stretches = zip(sums, sums[length:], left_over)
    shorter, points = points, [end - start - theirs for start, end, theirs in stretches]
print(2 * points[0] - sums[n])
