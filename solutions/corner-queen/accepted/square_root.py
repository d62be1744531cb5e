# The lost squares are (a, a + k) and (a + k, a), where a is k times the golden ratio, rounded down.
from math import isqrt


def golden(k):
    return (k + isqrt(5 * k * k)) // 2


def partner(y):
    # How many of golden(1), golden(2), ... are at most y.
    k = golden(y + 1) - (y + 1)
    return y + k if golden(k) == y else k


for _ in range(int(input())):
    x, y = map(int, input().split())
    distances = x - partner(y), y - partner(x), min(x, y) - golden(abs(x - y))
    print(*(max(distance, 0) for distance in distances))
