# Tries every order.
from itertools import accumulate, permutations

n = int(input())
lanterns = {i + 1: tuple(map(int, input().split())) for i in range(n)}


def seconds(order):
    lit = list(accumulate(lanterns[i][0] for i in order))
    return min(time + lanterns[i][1] for time, i in zip(lit, order)) - lit[-1]


best = max(permutations(lanterns), key=seconds)
if seconds(best) < 1:
    print("impossible")
else:
    print(seconds(best))
    print(*best)
