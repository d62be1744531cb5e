"""Accepts the answer's lines, whatever their ASCII case and the white space at their ends."""

import os
import sys
from itertools import zip_longest

with open(sys.argv[2], "rb") as answer:
    pairs = zip_longest(answer, sys.stdin.buffer, fillvalue=b"")
    for number, (expected, got) in enumerate(pairs, 1):
        if expected.rstrip().lower() != got.rstrip().lower():
            with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w") as message:
                print(f"line {number}: expected {expected[:80]!r}, got {got[:80]!r}", file=message)
            sys.exit(43)
sys.exit(42)
