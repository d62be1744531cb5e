#!/usr/bin/env python3
"""Times `sprague grade` on classes of several sizes, and measures its peak memory.

Each student has a different Python solution of a problem with five tests. A class is graded
four times: with an empty cache, again unchanged, with other points and a deadline, and with one more student.
"""

import argparse
import json
import os
import random
import resource
import subprocess
import tempfile
import time
from pathlib import Path

TESTS = "".join(f"  - {{input: {n}, output: {2 * n}}}\n" for n in (1, 2, 30, 400, 5000))


def add_student(folder: Path, number: int) -> None:
    """One student in five is wrong on the larger tests."""
    draw = random.Random(number)
    padding = "".join(
        f"x{line} = {draw.randrange(999)} {draw.choice('+-*')} {draw.randrange(999)}\n"
        for line in range(30)
    )
    answer = "int(input()) % 100 * 2" if number % 5 == 0 else "int(input()) * 2"
    own = folder / f"Student {number}_{number}_assignsubmission_file"
    own.mkdir(parents=True)
    (own / "double.py").write_text(f"{padding}print({answer})\n")


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def grade(binary: Path, folder: Path, students: int, judged: int, points: int = 100) -> str:
    """Checks that the run judged `judged` solutions, and marked all `students` correctly."""
    worth = "" if points == 100 else f", points: {points}"
    (folder / "week.yaml").write_text(f"problems: [{{path: double.yaml{worth}}}]\n")
    command = [str(binary), "grade", "week.yaml", "class", "--format", "json"]
    command += ["--due", "2999-01-01", "--late-penalty", "10%"] if worth else []
    command += ["--similarity", "--csv", "grades.csv", "--feedback", "feedback"]
    environment = {**os.environ, "XDG_CACHE_HOME": str(folder / "cache")}
    peak_kib, cpu_before = 0, children_cpu()
    with (folder / "grades.json").open("w") as output:
        began = time.perf_counter()
        run = subprocess.Popen(command, cwd=folder, env=environment, stdout=output)
        # The kernel's own high-water mark, which leaves out the solutions' memory.
        while run.poll() is None:
            for line in Path(f"/proc/{run.pid}/status").read_text().splitlines():
                if line.startswith("VmHWM:"):
                    peak_kib = int(line.split()[1])
            time.sleep(0.005 if time.perf_counter() - began < 2 else 0.02)
        seconds = time.perf_counter() - began
    grades = json.loads((folder / "grades.json").read_text())
    totals = [student["total"] for student in grades["students"]]
    assert totals == [points if number % 5 else 0 for number in range(students)]
    assert grades["judged"] == judged, grades["judged"]
    cpu = children_cpu() - cpu_before
    return f"{seconds:.2f} s, {cpu:.2f} s of CPU, {peak_kib / 1024:.1f} MiB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the sprague binary")
    parser.add_argument("--students", type=int, nargs="+", default=[300, 3000])
    arguments = parser.parse_args()
    binary = arguments.binary.resolve()
    print("| Students | First run | Again | With other points | With one late student |")
    print("|---|---|---|---|---|")
    for size in arguments.students:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "double.yaml").write_text(f"title: Double\ntests:\n{TESTS}")
            for number in range(size):
                add_student(folder / "class", number)
            first = grade(binary, folder, size, judged=size)
            again = grade(binary, folder, size, judged=0)
            weighted = grade(binary, folder, size, judged=0, points=3)
            add_student(folder / "class", size)
            late = grade(binary, folder, size + 1, judged=1)
            print(f"| {size:,} | {first} | {again} | {weighted} | {late} |", flush=True)


if __name__ == "__main__":
    main()
