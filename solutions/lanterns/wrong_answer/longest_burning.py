# Sorts by the burning time alone.
from itertools import accumulate

lanterns = [(*map(int, input().split()), i + 1) for i in range(int(input()))]
lanterns.sort(key=lambda lantern: -lantern[1])
hanging, burning, order = zip(*lanterns)
seconds = min(map(sum, zip(accumulate(hanging), burning))) - sum(hanging)
print(*([seconds, *order] if seconds > 0 else ["impossible"]))
