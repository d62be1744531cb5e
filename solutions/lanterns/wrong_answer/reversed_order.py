# Finds the best time from the last lantern back, and forgets to turn the order round.
lanterns = [(*map(int, input().split()), i + 1) for i in range(int(input()))]
lanterns.sort(key=lambda lantern: lantern[0] + lantern[1])
after, seconds = 0, 10**9
for hanging, burning, _ in lanterns:
    seconds = min(seconds, burning - after)
    after += hanging
print(*([seconds, *(number for _, _, number in lanterns)] if seconds > 0 else ["impossible"]))
