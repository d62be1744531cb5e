# Called as `play input answer feedback/`. It reads what the solution prints, and the solution
# reads what it prints. Exit 42 accepts, and 43 rejects. Any other ending is a judge error.

import re
import sys
from pathlib import Path


def reject(message):
    Path(sys.argv[3], "judgemessage.txt").write_text(message)
    sys.exit(43)


secret = int(Path(sys.argv[1]).read_text())
for _ in range(10):
    line = sys.stdin.buffer.readline().strip()
    if not re.fullmatch(rb"-?[0-9]{1,18}", line):
        reject("expected a guess, as an integer")
    guess = int(line)
    print("higher" if secret > guess else "lower" if secret < guess else "correct", flush=True)
    if guess == secret:
        sys.exit(42)
reject("ten guesses did not find the number")
