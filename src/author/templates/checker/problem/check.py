# Called as `check input answer feedback/ < output`. Exit 42 accepts, and 43 rejects.
# Any other ending is a judge error, so nothing that a solution prints may raise an exception.

import re
import sys
from pathlib import Path


def reject(message):
    Path(sys.argv[3], "judgemessage.txt").write_text(message)
    sys.exit(43)


n = int(Path(sys.argv[1]).read_text())
words = sys.stdin.buffer.read().split()
if len(words) != 2 or not all(re.fullmatch(rb"-?[0-9]{1,18}", word) for word in words):
    reject("expected two integers")
a, b = map(int, words)
if a < 1 or b < 1 or a + b != n:
    reject(f"{a} and {b} are not positive with a sum of {n}")
sys.exit(42)
