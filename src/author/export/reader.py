"""Checks a test input. Exits 42 if it is legal, and 43 if it is not."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

WORD = re.compile(r"[^ \t\n\r\f]*")
LINE = re.compile(r"[^\n]*")
VISIBLE = re.compile(r"\S")
TRAILING_ZERO = re.compile(r" ?-?[0-9]+\.[0-9]*0\b")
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

    def real(self, least_digits: int, most_digits: float, label: str) -> float:
        found = REAL.fullmatch(self.take(WORD))
        if not found or not least_digits <= len(found.group(1) or "") <= most_digits:
            self.fail(f"{label} must be a decimal number, with as many digits as stated")
        return float(found.group())

    def time(self, parts: int, label: str) -> int:
        word = self.take(WORD)
        if not re.fullmatch(":".join(["[0-5][0-9]"] * parts), word):
            self.fail(f"{label} must be a time")
        return sum(int(part) * 60**place for place, part in enumerate(word.split(":")[::-1]))

    def item(self, series: "list[list[Any]]", row: int, column: int) -> Any:
        self.require(exists(series, row, column), "a bound names an item that is not there")
        return series[row - 1][column - 1]

    def goes_on(self, terminator: "str | None") -> bool:
        return self.peek(LINE) != terminator and VISIBLE.search(self.text, self.at) is not None

    def drop_extra_spaces(self) -> None:
        self.text = "\n".join(" ".join(line.split()) for line in self.text.split("\n"))

    def choice(self, word: str, options: "dict[str, Any]", label: str) -> Any:
        if word not in options:
            self.fail(f"{label} must be one of {', '.join(options)}")
        return options[word]

    def end_line(self) -> None:
        self.require(self.text[self.at : self.at + 1] in ("", "\n"), "the line must end here")
        self.at = min(self.at + 1, len(self.text))

    def graph(self, edges: "list[tuple[int, int]]", vertices: range, rules: str) -> None:
        if "ordered" in rules:
            self.require(all(a < b for a, b in edges), "each edge must have its lower vertex first")
        if "simple" in rules or "loopless" in rules:
            self.require(all(a != b for a, b in edges), "the graph must have no self-loops")
        if "simple" in rules:
            pairs = edges if "directed" in rules else [(min(edge), max(edge)) for edge in edges]
            self.require(len(set(pairs)) == len(pairs), "the graph must be simple")
        both_ways = edges + [(b, a) for a, b in edges]
        if "connected" in rules and vertices:
            found = reached(edges if "reachable" in rules else both_ways, [vertices[0]])
            self.require(len(found) == len(vertices), "the graph must be connected")
        if "reaches_last" in rules and vertices:
            found = reached(edges if "directed" in rules else both_ways, [vertices[0]])
            self.require(vertices[-1] in found, "a path must lead to the last vertex")
        if "acyclic" in rules:
            directed = "directed" in rules
            peeled = peels_away(edges if directed else both_ways, 0 if directed else 1)
            self.require(peeled, "the graph must be acyclic")


def leaving(edges: "list[tuple[int, int]]") -> "dict[int, list[int]]":
    ends: dict[int, list[int]] = defaultdict(list)
    for a, b in edges:
        ends[a].append(b)
    return ends


def reached(edges: "list[tuple[int, int]]", waiting: "list[int]") -> "set[int]":
    ends, found = leaving(edges), set(waiting)
    while waiting:
        new = ends.pop(waiting.pop(), [])
        found.update(new)
        waiting += new
    return found


def peels_away(edges: "list[tuple[int, int]]", most: int) -> bool:
    """Whether no vertex is left when each with at most `most` entering edges is removed in turn."""
    ends, entering = leaving(edges), Counter(b for _, b in edges)
    vertices = set(ends) | set(entering)
    removed = [vertex for vertex in vertices if entering[vertex] <= most]
    for vertex in removed:
        for end in ends[vertex]:
            entering[end] -= 1
            if entering[end] == most:
                removed.append(end)
    return len(removed) == len(vertices)


def row_of(series: "list[list[Any]]", row: int) -> "list[Any]":
    return series[row - 1] if 1 <= row <= len(series) else []


def exists(series: "list[list[Any]]", row: int, column: int) -> bool:
    return 1 <= column <= len(row_of(series, row))


def is_balanced(word: str) -> bool:
    closing, due = {"(": ")", "[": "]", "{": "}", "<": ">"}, []
    for bracket in word:
        if bracket in closing:
            due.append(closing[bracket])
        elif not due or due.pop() != bracket:
            return False
    return not due


def main(grammars: Sequence[Callable[[Input], None]]) -> NoReturn:
    """A group with constraints of its own passes the number of its grammar."""
    text = Input(sys.stdin.buffer.read().decode("latin-1"))
    grammars[int(sys.argv[1]) if len(sys.argv) > 1 else 0](text)
    text.require(not text.text[text.at :].strip("\n"), "the input must end here")
    sys.exit(42)
