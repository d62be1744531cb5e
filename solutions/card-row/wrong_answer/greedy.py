# Has each player take the most points on offer, with no thought for what that uncovers.
input()
cards = [int(card) for card in input().split()]
lead, sign = 0, 1
while cards:
    moves = [(sum(cards[:count]), cards[count:]) for count in (1, 2)]
    moves += [(sum(cards[-count:]), cards[:-count]) for count in (1, 2)]
    points, cards = max(moves)
    lead, sign = lead + sign * points, -sign
print(lead)
