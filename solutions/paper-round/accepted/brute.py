# Tries every order of the first six houses.
from itertools import permutations

n = int(input())
houses = {house: tuple(map(int, input().split())) for house in range(1, n + 1)}


def way(one, other):
    return sum(abs(a - b) for a, b in zip(houses[one], houses[other]))


def length(order):
    return sum(map(way, order, order[1:] + order[:1]))


print(*min(permutations(list(houses)[:6]), key=length), *list(houses)[6:])
