"""Accepts the answer's lines in any order, whatever their ASCII case and white space."""

import os
import sys
from collections import Counter
from typing import BinaryIO


def lines(stream: BinaryIO) -> "Counter[bytes]":
    return Counter(b" ".join(line.lower().split()) for line in stream if line.strip())


with open(sys.argv[2], "rb") as answer:
    expected, got = lines(answer), lines(sys.stdin.buffer)
for line in (got - expected) + (expected - got):
    with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w") as message:
        print(f"expected {expected[line]} of the line {line[:80]!r}, got {got[line]}", file=message)
    sys.exit(43)
sys.exit(42)
