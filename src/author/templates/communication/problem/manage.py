# Called as `manage input answer feedback/ from0 to0 from1 to1`: two named pipes for each copy.
# Exit 42 accepts, and 43 rejects. Any other ending is a judge error.

import re
import sys
from pathlib import Path


def reject(message):
    Path(sys.argv[3], "judgemessage.txt").write_text(message)
    sys.exit(43)


def ask(copy, question):
    from_copy, to_copy = sys.argv[4 + 2 * copy : 6 + 2 * copy]
    with open(from_copy, "rb") as replies:
        try:
            with open(to_copy, "wb") as questions:
                questions.write(question + b"\n")
        except BrokenPipeError:
            pass  # The copy has ended, and the read says so.
        return replies.readline(100).strip()


secret = Path(sys.argv[1]).read_bytes().strip()
word = ask(0, b"encode " + secret)
if not re.fullmatch(rb"[ab]{1,10}", word):
    reject("expected a word of 1 to 10 letters, each a or b")
if ask(1, b"decode " + word) != secret:
    reject("that is not the number that was sent")
sys.exit(42)
