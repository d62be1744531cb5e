# Saves its squares, and never looks at the opponent.
import sys

for line in sys.stdin:
    lawn, mover = line.split()
    steps = (lawn.index(mover) + way for way in (-10, -9, -8, -1, 1, 8, 9, 10))
    to = next(to for to in steps if 0 <= to < len(lawn) and lawn[to] == ".")
    print(to // 9 + 1, to % 9 + 1, flush=True)
