#!/usr/bin/env python3
"""Compares the cost of `sprague grade --stress` with that of a plain `grade`, each with an empty cache.

Every student has a different program for the largest of three numbers, which has 40 tests. Half
of the programs pass them all and are wrong on a tie.
"""

import argparse
import json
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

from grade import children_cpu

C = '#include <stdio.h>\nint main(void) {{ int a, b, c; scanf("%d %d %d", &a, &b, &c); '
C += 'printf("%d\\n", a {0} b && a {0} c ? a : b {0} a && b {0} c ? b : c); return 0; }}\n// {1}\n'
PYTHON = "a, b, c = map(int, input().split())\n"
PYTHON += "print(a if a {0} b and a {0} c else b if b {0} a and b {0} c else c)\n# {1}\n"
PROGRAMS = {"c": C, "py": PYTHON}


def write_class(folder: Path, extension: str, students: int) -> None:
    draw = random.Random(1)
    inputs = (" ".join(map(str, draw.sample(range(-100, 101), 3))) for _ in range(40))
    spec = {
        "title": "Largest",
        "input": "a, b, c: int(-100, 100)",
        "reference": f"reference.{extension}",
        "tests": [{"input": text} for text in inputs],
    }
    (folder / "largest.yaml").write_text(json.dumps(spec))
    (folder / f"reference.{extension}").write_text(PROGRAMS[extension].format(">=", "Reference"))
    (folder / "class").mkdir()
    for number in range(students):
        program = PROGRAMS[extension].format(">" if number % 2 else ">=", number)
        (folder / f"class/s{number}.{extension}").write_text(program)


def grade(binary: Path, folder: Path, flags: list[str]) -> tuple[float, float]:
    """Gives the wall time and the CPU time, and checks who got a counterexample."""
    environment = {**os.environ, "XDG_CACHE_HOME": tempfile.mkdtemp(dir=folder)}
    command = [
        str(binary),
        "grade",
        "largest.yaml",
        "class",
        "--format",
        "json",
        *flags,
    ]
    began, cpu_before = time.perf_counter(), children_cpu()
    done = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, check=True)
    times = time.perf_counter() - began, children_cpu() - cpu_before
    found = ["counterexample" in it["results"][0] for it in json.loads(done.stdout)["students"]]
    assert found == [bool(flags) and number % 2 == 1 for number in range(len(found))]
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the sprague binary")
    parser.add_argument("--students", type=int, default=300)
    arguments = parser.parse_args()
    print("| Language | Plain | With `--stress` | Ratio | Ratio of CPU time |")
    print("|---|---|---|---|---|")
    for extension in PROGRAMS:
        with tempfile.TemporaryDirectory() as name:
            write_class(Path(name), extension, arguments.students)
            (plain, plain_cpu), (stress, stress_cpu) = (
                grade(arguments.binary.resolve(), Path(name), flags) for flags in ([], ["--stress"])
            )
            ratios = f"{stress / plain:.2f} | {stress_cpu / plain_cpu:.2f}"
            print(
                f"| {extension} | {plain:.1f} s | {stress:.1f} s | {ratios} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
