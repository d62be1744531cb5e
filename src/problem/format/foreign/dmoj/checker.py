"""Calls one of DMOJ's checkers, and prints the share of the points that it gives.

Usage: INPUT ANSWER OUTPUT NAME ARGS-AS-JSON POINTS POSITION
"""

import contextlib
import json
import runpy
import sys
from pathlib import Path
from types import ModuleType
from typing import Any


class CheckerResult:
    def __init__(
        self,
        passed: bool,
        points: float,
        feedback: str | None = None,
        extended_feedback: str | None = None,
    ) -> None:
        self.passed, self.points, self.feedback = passed, points, feedback


def utf8text(text: bytes | str, errors: str = "strict") -> str:
    return text.decode("utf-8", errors) if isinstance(text, bytes) else text


def utf8bytes(text: bytes | str) -> bytes:
    return text.encode() if isinstance(text, str) else text


def provide(name: str, **members: Any) -> None:
    """Stands in for the parts of DMOJ that checkers import."""
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(members)


def canonical(text: bytes, name: str, args: dict[str, Any]) -> object:
    """What must be the same in an output and its answer."""
    lines = [line for line in text.splitlines() if line]
    if name == "identical":
        return text
    if name == "easy":
        return sorted(b"".join(text.lower().split()))
    if name == "rstripped":
        kept = lines if args.get("filter_new_line") else text.replace(b"\r", b"\n").split(b"\n")
        return [line.rstrip() for line in kept]
    if name == "unordered" or args.get("split_on") == "whitespace":
        return sorted(text.split())
    return sorted(line.split() for line in lines)


def main() -> None:
    given, answer, output = (Path(path).read_bytes() for path in sys.argv[1:4])
    name, args, points = sys.argv[4], json.loads(sys.argv[5]) or {}, float(sys.argv[6])
    # DMOJ ends the last line of a test's files.
    given, answer = (it + b"\n" if it and not it.endswith(b"\n") else it for it in (given, answer))
    if not name.endswith(".py"):
        print(int(canonical(output, name, args) == canonical(answer, name, args)))
        return
    provide("dmoj")
    provide("dmoj.result", CheckerResult=CheckerResult)
    provide("dmoj.utils")
    provide("dmoj.utils.unicode", utf8text=utf8text, utf8bytes=utf8bytes)
    with contextlib.redirect_stdout(sys.stderr):
        check = runpy.run_path(Path(name).name)["check"]
        facts = {"judge_input": given, "point_value": points, "case_position": int(sys.argv[7])}
        try:
            result = check(output, answer, **facts, **args)
        except UnicodeDecodeError:
            result = CheckerResult(False, 0, "the output is not UTF-8")
    if not isinstance(result, CheckerResult):
        result = CheckerResult(bool(result), points)
    print(result.points / points if result.passed and points else int(result.passed))
    print(result.feedback or "", file=sys.stderr)


main()
