# Takes a time of zero for a success.
from itertools import accumulate

lanterns = sorted((*map(int, input().split()), i + 1) for i in range(int(input())))
hanging, burning, order = zip(*sorted(lanterns, key=lambda lantern: -lantern[0] - lantern[1]))
seconds = min(map(sum, zip(accumulate(hanging), burning))) - sum(hanging)
print(*([seconds, *order] if seconds >= 0 else ["impossible"]))
