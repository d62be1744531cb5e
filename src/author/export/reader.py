"""Checks a test input. Exits 42 if it is legal, and 43 if it is not."""

import re
import sys
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

WORD = re.compile(r"[^ \t\n\r\f]*")
LINE = re.compile(r"[^\n]*")
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,37}")
REAL = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.([0-9]+))?")


class Input:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    def fail(self, message: str) -> NoReturn:
        line = self.text.count("\n", 0, self.at) + 1
        print(f"line {line}: {message}", file=sys.stderr)
        sys.exit(43)

    def require(self, holds: object, message: str) -> None:
        if not holds:
            self.fail(message)

    def peek(self, pattern: "re.Pattern[str]") -> str:
        found = pattern.match(self.text, self.at)
        return found.group() if found else ""

    def take(self, pattern: "re.Pattern[str]") -> str:
        if self.at > 0 and self.text[self.at - 1] != "\n" and self.text.startswith(" ", self.at):
            self.at += 1
        word = self.peek(pattern)
        self.at += len(word)
        return word

    def within(self, value: Any, low: float, high: float, label: str) -> Any:
        if not low <= value <= high:
            self.fail(f"{label} must be from {low} to {high}, but is {value}")
        return value

    def integer(self, label: str) -> int:
        word = self.take(WORD)
        if not INTEGER.fullmatch(word):
            self.fail(f"{label} must be an integer")
        return int(word)

    def real(self, most_digits: float, label: str) -> float:
        found = REAL.fullmatch(self.take(WORD))
        if not found or len(found.group(1) or "") > most_digits:
            self.fail(f"{label} must be a decimal number, with no more digits than stated")
        return float(found.group())

    def choice(self, word: str, options: "dict[str, Any]", label: str) -> Any:
        if word not in options:
            self.fail(f"{label} must be one of {', '.join(options)}")
        return options[word]

    def end_line(self) -> None:
        self.require(self.text[self.at : self.at + 1] in ("", "\n"), "the line must end here")
        self.at = min(self.at + 1, len(self.text))

    def graph(self, edges: "list[tuple[int, int]]", vertices: int, rules: str) -> None:
        if "simple" in rules:
            pairs = edges if "directed" in rules else [(min(edge), max(edge)) for edge in edges]
            plain = len(set(pairs)) == len(pairs) and all(a != b for a, b in pairs)
            self.require(plain, "the graph must be simple")
        if "connected" in rules:
            self.require(vertices <= len(edges) + 1, "the graph must be connected")
            parents = list(range(vertices + 1))

            def find(vertex: int) -> int:
                while parents[vertex] != vertex:
                    parents[vertex] = parents[parents[vertex]]
                    vertex = parents[vertex]
                return vertex

            for a, b in edges:
                parents[find(a)] = find(b)
            parts = {find(vertex) for vertex in range(1, vertices + 1)}
            self.require(len(parts) <= 1, "the graph must be connected")


def main(grammars: Sequence[Callable[[Input], None]]) -> NoReturn:
    """A group with constraints of its own passes the number of its grammar."""
    text = Input(sys.stdin.buffer.read().decode("latin-1"))
    grammars[int(sys.argv[1]) if len(sys.argv) > 1 else 0](text)
    text.require(not text.text[text.at :].strip("\n"), "the input must end here")
    sys.exit(42)
