# Plays out every game, and remembers nothing. Stress it with --where "n <= 9".
import sys


def lead(cards):
    leads = []
    for count in range(1, min(len(cards), 2) + 1):
        leads.append(sum(cards[:count]) - lead(cards[count:]))
        leads.append(sum(cards[-count:]) - lead(cards[:-count]))
    return max(leads, default=0)


sys.setrecursionlimit(10**6)
input()
print(lead([int(card) for card in input().split()]))
