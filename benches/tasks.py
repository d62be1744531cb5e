#!/usr/bin/env python3
"""Verifies every olympiad task under some folders, and counts the solutions that do as filed.

Prints a row for each task, and then each fault. Exits 1 if a solution differs.
"""

import argparse
import json
import resource
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

SETTINGS = ["task.yaml", "task.yaml.orig", "problem.json"]


@dataclass
class Row:
    task: Path
    state: str = "refused"
    filed: int = 0
    as_filed: int = 0
    unfiled: int = 0
    cpu_seconds: float = 0
    notes: list[str] = field(default_factory=list)


def tasks_under(folder: Path) -> list[Path]:
    """Links are not followed, so a task's own `tps/` brings none."""
    return sorted({path.parent for name in SETTINGS for path in folder.rglob(name)})


def reference_name(task: Path) -> str:
    if (task / "solutions.json").exists():
        listed = json.loads((task / "solutions.json").read_text())
        return str(next(name for name, it in listed.items() if it["verdict"] == "model_solution"))
    return next(
        (
            path.stem + "."
            for path in task.glob("sol*/solu[tz]ion*")
            if path.stem in ("solution", "soluzione")
        ),
        "",
    )


def children_cpu() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def verify(task: Path, args: argparse.Namespace) -> Row:
    command = [args.sprague, "verify", str(task), "--format", "json", "--jobs", str(args.jobs)]
    if args.reference_only and (name := reference_name(task)):
        command += ["--solution", name]
    before = children_cpu()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    row = Row(task, cpu_seconds=children_cpu() - before)
    if done.returncode > 1:
        row.notes = [(done.stderr or done.stdout).strip()]
        return row
    (found,) = json.loads(done.stdout)["problems"]
    filed = [solution for solution in found["solutions"] if solution["filed"]]
    row.state = "sound" if found["sound"] else "unsound"
    row.filed, row.as_filed = len(filed), sum(solution["as_expected"] for solution in filed)
    row.unfiled = len(found["solutions"]) - len(filed)
    row.notes = [fault["message"] for fault in found["faults"]]
    row.notes += [it["message"] for it in found["warnings"] if "not checked" in it["message"]]
    return row


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--sprague", default="target/release/sprague")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--reference-only", action="store_true", help="judge no other solution")
    args = parser.parse_args()

    print("| Task | Result | Solutions as filed | Not filed | CPU |\n|---|---|---|---|---|")
    rows = []
    for task in (task for folder in args.folders for task in tasks_under(folder)):
        row = verify(task, args)
        counts = f"{row.as_filed} of {row.filed} | {row.unfiled}"
        print(f"| {task} | {row.state} | {counts} | {row.cpu_seconds:.0f} s |", flush=True)
        rows.append(row)
    as_filed, filed = sum(row.as_filed for row in rows), sum(row.filed for row in rows)
    sound = sum(row.state == "sound" for row in rows)
    print(
        f"\n{sound} of {len(rows)} tasks are sound, and {as_filed} of {filed} solutions do as filed"
    )
    for row in rows:
        for note in row.notes:
            print(f"\n{row.task}: {note}")
    return int(as_filed < filed)


if __name__ == "__main__":
    sys.exit(main())
