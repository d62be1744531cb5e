# Plays out every game, and remembers nothing. Stress it with --where "heaps <= 18 and q <= 20".
import sys


def wins(heap):
    for take in card:
        if take <= heap and not wins(heap - take):
            return True
    return False


sys.setrecursionlimit(10**6)
input()
card = [int(take) for take in input().split()]
for heap in input().split():
    print("first" if wins(int(heap)) else "second")
