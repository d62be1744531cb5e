# Called as `check input answer feedback/ < output`. Exit 42 accepts, and 43 rejects.
# Any other ending is a judge error, so nothing that a solution prints may raise an exception.
# With 42 it may write a share from 0 to 1 in score_multiplier.txt.

import re
import sys
from pathlib import Path


def reject(message):
    Path(sys.argv[3], "judgemessage.txt").write_text(message)
    sys.exit(43)


n, *a = map(int, Path(sys.argv[1]).read_text().split())
words = sys.stdin.buffer.read().split()
if not all(re.fullmatch(rb"-?[0-9]{1,18}", word) for word in words):
    reject("expected integers")
numbers = list(map(int, words))
if numbers[:1] != [max(a)]:
    reject(f"the largest is {max(a)}")
if len(numbers) != 2 or not 1 <= numbers[1] <= n or a[numbers[1] - 1] != max(a):
    Path(sys.argv[3], "score_multiplier.txt").write_text("0.5")
sys.exit(42)
