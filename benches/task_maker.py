#!/usr/bin/env python3
"""Times `verify` and task-maker-rust on CMS tasks: from nothing, and after one solution is edited.

Each tool gets a copy of the task, with only its solutions in C and C++, and an empty cache.
"""

import argparse
import os
import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

KEPT = {".c", ".cpp", ".h", ".hpp"}
GIVEN = ("grader", "stub", "template")


def children_cpu() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def timed(command: list[str], task: Path, cache: Path) -> tuple[float, float]:
    """Its wall time and its CPU time, in seconds."""
    env = os.environ | {"XDG_CACHE_HOME": str(cache), "PWD": str(task)}
    # The standard that Sprague builds with. Its headers take longer than those of the usual C++17.
    env.setdefault("TM_CXX_STD_VERSION", "gnu++23")
    start, cpu = time.monotonic(), children_cpu()
    subprocess.run(command, cwd=task, env=env, stdout=subprocess.DEVNULL, check=True)
    return time.monotonic() - start, children_cpu() - cpu


def solution_to_edit(task: Path) -> Path:
    """Not the official one, which makes the answers."""
    sources = [it for it in sorted(task.glob("sol/*.c*")) if not it.name.startswith(GIVEN)]
    official = ("solution.cpp", "soluzione.cpp")
    return next(source for source in sources if source.name not in official)


def broken_links(folder: str, names: list[str]) -> list[str]:
    return [name for name in names if not Path(folder, name).exists()]


def one_round(command: list[str], original: Path) -> list[tuple[float, float]]:
    with tempfile.TemporaryDirectory() as folder:
        task, cache = Path(folder, original.name), Path(folder, "cache")
        shutil.copytree(original, task, ignore=broken_links)
        for source in task.glob("sol/*"):
            if source.suffix not in KEPT:
                source.unlink()
        first = timed(command, task, cache)
        with solution_to_edit(task).open("a") as edited:
            # A comment would leave the built program as it was.
            edited.write("\nint edited_since = 1;\n")
        return [first, timed(command, task, cache)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="+", type=Path)
    parser.add_argument("--sprague", type=Path, default=Path("target/debug/sprague"))
    parser.add_argument("--task-maker", type=Path, required=True)
    parser.add_argument("--jobs", default="1")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    theirs = [str(args.task_maker.resolve()), "--ui", "print", "--no-statement"]
    commands = [
        [str(args.sprague.resolve()), "verify", ".", "--jobs", args.jobs],
        [*theirs, "--num-cores", args.jobs],
    ]

    print("| Task | Run | `verify` | `task-maker-rust` |\n|---|---|---|---|")
    for task in args.tasks:
        rounds = [[one_round(it, task.resolve()) for it in commands] for _ in range(args.rounds)]
        for run, name in enumerate(["From nothing", "After an edit"]):
            cells = []
            for tool in range(len(commands)):
                wall, cpu = map(statistics.median, zip(*(it[tool][run] for it in rounds)))
                cells.append(f"{wall:.2f} s ({cpu:.2f} s)")
            print(f"| {task.name} | {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
