#!/usr/bin/env python3
"""Measures how many of their juries' wrong solutions `harden` gets rejected, from samples alone.

    benches/harden.py target/debug/sprague FOLDER...

Each Kattis package is cut down to its samples and its accepted solutions. Its validator gets the
arguments of its largest test. `{random: 10}`, from the same learned grammar, is the comparison.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

PARTS = ["input", "answer"]


class Sprague:
    def __init__(self, binary: Path) -> None:
        self.binary = binary

    def run(self, *args: str | Path) -> Any:
        command = [self.binary, *args, "--format=json"]
        return json.loads(subprocess.run(command, check=False, capture_output=True).stdout or "{}")

    def accepted(self, problem: Path, solutions: list[Path]) -> list[Path]:
        def passes(solution: Path) -> bool:
            results = self.run("judge", problem, solution, "--time-limit=5s").get("results", [])
            return any(result["verdict"] == "AC" for result in results)

        return list(filter(passes, solutions))


def cut_down(package: Path, bare: Path) -> None:
    shutil.copytree(package, bare, ignore=shutil.ignore_patterns("secret", "wrong_answer"))
    for folder in (bare / "submissions").iterdir():
        if folder.is_dir() and folder.name != "accepted":
            shutil.rmtree(folder)
    # With one group left, scores mean nothing.
    metadata = (bare / "problem.yaml").read_text().splitlines()
    kept = [line for line in metadata if line.startswith(("name", "validat"))]
    (bare / "problem.yaml").write_text("\n".join(kept))
    for settings in bare.glob("data/**/testdata.yaml"):
        settings.unlink()
    largest = max(package.glob("data/**/*.in"), key=lambda path: (path.stat().st_size, path))
    above = [folder / "testdata.yaml" for folder in reversed(largest.parents[:3])]
    groups = [settings for settings in above if settings.exists()]
    lines = [line for settings in groups for line in settings.read_text().splitlines()]
    flags = [line for line in lines if line.startswith("input_validator_flags")]
    (bare / "data/testdata.yaml").write_text("".join(flags[-1:]))


def random_tests(sprague: Sprague, bare: Path, count: int) -> None:
    """Adds the legal ones of `count` draws, with the reference's answers."""
    grammar = sprague.run("grammar", bare).get("grammar", "")
    reference = min((bare / "submissions/accepted").glob("*.c*"), default=None)
    reference = reference or min((bare / "submissions/accepted").iterdir())
    tests, spec = [{"random": count}], bare / "draws.yaml"
    keys = {"title": "Draws", "input": grammar, "tests": tests}
    spec.write_text(json.dumps(keys | {"reference": str(reference.relative_to(bare))}))
    secret = bare / "data/secret"
    secret.mkdir(exist_ok=True)
    for number in range(1, count + 1):
        parts = [sprague.run("show", spec, f"--{part}=random/{number}") for part in PARTS]
        if all(parts):
            for part, found, end in zip(PARTS, parts, ["in", "ans"]):
                (secret / f"{number}.{end}").write_text(found[part])
    spec.unlink()
    for report in sprague.run("verify", bare, "--time-limit=5s").get("problems", []):
        for fault in report["faults"]:
            name, illegal, _ = fault["message"].partition(" is not legal")
            for end in ["in", "ans"] if illegal and name.startswith("secret") else []:
                (bare / f"data/{name}.{end}").unlink(missing_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--for", dest="time", default="30s")
    options = parser.parse_args()
    sprague, totals = Sprague(options.binary.resolve()), [0, 0, 0]
    found = {path.parent for folder in options.folders for path in folder.rglob("problem.yaml")}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        for name, package in sorted({path.name: path for path in found}.items()):
            wrong = sorted(package.glob("submissions/wrong_answer/*"))
            hardened, plain = Path(scratch, name), Path(scratch, "plain", name)
            if not wrong or not list(package.glob("data/sample/*.in")):
                continue
            cut_down(package, hardened)
            if not (passing := sprague.accepted(hardened, wrong)):
                continue
            shutil.copytree(hardened, plain)
            flags = ["--save", "--seed=1", "--time-limit=5s", f"--for={options.time}"]
            added = len(sprague.run("harden", hardened, *flags).get("saved", []))
            random_tests(sprague, plain, 10)
            left = [len(sprague.accepted(problem, passing)) for problem in (hardened, plain)]
            counts = [len(passing), *(len(passing) - count for count in left)]
            totals = [total + count for total, count in zip(totals, counts)]
            print(f"{name}: of {counts[0]}, {added} tests of harden reject", end=" ")
            print(f"{counts[1]}, and random ones {counts[2]}", flush=True)
    print(f"of {totals[0]}, harden rejects {totals[1]}, and random tests {totals[2]}")


if __name__ == "__main__":
    main()
