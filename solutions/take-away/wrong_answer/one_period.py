# Assumes that the pattern repeats every min + max stones, as it does with two numbers on the card.
input()
card = [int(take) for take in input().split()]
period = min(card) + max(card)
won = []
for heap in range(period):
    won.append(any(take <= heap and not won[heap - take] for take in card))
for heap in input().split():
    print("first" if won[int(heap) % period] else "second")
