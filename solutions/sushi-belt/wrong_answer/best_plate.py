import sys

for line in sys.stdin:
    _, reach, *plates = map(int, line.split())
    print(plates.index(max(plates[:reach])) + 1, flush=True)
