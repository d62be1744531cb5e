import sys

for line in sys.stdin:
    print(0, flush=True)
