# Looks six moves ahead, with alpha-beta pruning.
import sys


def search(plates, reach, depth, floor, cap):
    """The most that the mover gains in `depth` moves, and the place of the plate to take."""
    if depth == 0 or not plates:
        return 0, None
    best = -1000, None
    for at in sorted(range(min(reach, len(plates))), key=lambda at: -plates[at]):
        taken, rest = plates[at], plates[at + 1 :] + plates[:at]
        reply, _ = search(rest, taken, depth - 1, taken - cap, taken - max(floor, best[0]))
        if taken - reply > best[0]:
            best = taken - reply, at
        if best[0] >= cap:
            break
    return best


for line in sys.stdin:
    _, reach, *plates = map(int, line.split())
    print(search(bytes(plates), reach, 6, -1000, 1000)[1] + 1, flush=True)
