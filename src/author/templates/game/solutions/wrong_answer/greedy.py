import sys

for line in sys.stdin:
    print(max(take for take in (1, 3, 4) if take <= int(line)), flush=True)
