# Called as `check input answer feedback/ < output`. Exit 42 accepts, and 43 rejects.
# Any other ending is a judge error, so nothing that a solution prints may raise an exception.
# With 42 it writes the cost in score.txt.

import re
import sys
from pathlib import Path


def reject(message):
    Path(sys.argv[3], "judgemessage.txt").write_text(message)
    sys.exit(43)


n, *weights = map(int, Path(sys.argv[1]).read_text().split())
vans = sys.stdin.buffer.read().split()
if len(vans) != n or not all(re.fullmatch(rb"[12]", van) for van in vans):
    reject("expected a van for each parcel, 1 or 2")
first = sum(weight for weight, van in zip(weights, vans) if van == b"1")
Path(sys.argv[3], "score.txt").write_text(str(max(first, sum(weights) - first)))
sys.exit(42)
