# The judge's side of this problem. Write `play`, then delete the next line.
# TO BE FILLED IN: Sprague gives no verdict while this line is here.
#
# Until then, `sprague run SOLUTION` lets you type the judge's lines yourself.

import sys
from pathlib import Path
from typing import NoReturn


def play(test: list[str]) -> None:
    """Talks to the solution with `say` and `hear`. Returning accepts it, and `reject` does not.

    `test` has the words of the test's input: a sample's as the site shows it, or what you gave
    `sprague add-test`. For a number that must be guessed in ten tries:

        secret = int(test[0])
        for _ in range(10):
            guess = number(hear()[0])
            say("<" if secret < guess else ">" if secret > guess else "=")
            if guess == secret:
                return
        reject("too many guesses")
    """
    raise NotImplementedError("write `play` in interactor.py")


def say(*words: object) -> None:
    print(*words, flush=True)


def hear() -> list[str]:
    """The words of the solution's next line that has any."""
    for line in sys.stdin.buffer:
        if words := line.decode(errors="replace").split():
            return words
    reject("the solution stopped talking too early")


def number(word: str) -> int:
    try:
        return int(word)
    except ValueError:
        reject(f"expected an integer, got {word[:40]}")


def reject(message: str) -> NoReturn:
    Path(sys.argv[3], "judgemessage.txt").write_text(message)
    sys.exit(43)


play(Path(sys.argv[1]).read_text().split())
sys.exit(42)
