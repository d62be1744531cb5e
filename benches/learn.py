#!/usr/bin/env python3
"""Learns a grammar for each Kattis package in some folders, and asks its validators about the draws.

    benches/learn.py target/debug/sprague FOLDER...

The validators are withheld from learning. A draw is legal if all of them accept it with the
arguments of some group. They run here with no sandbox, so give it only packages that you trust.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

VALIDATORS = ["input_validators", "input_format_validators"]
DRAWS, ENOUGH = 100, 95
ARGUMENTS = re.compile(r"^input_validator_(?:flags|args):[ \t]*(.*)$", re.MULTILINE)


def validators(package: Path, built: Path) -> list[list[str]]:
    """The command of each validator that can be run here."""
    commands: list[list[str]] = []
    for entry in sorted(path for name in VALIDATORS for path in package.glob(f"{name}/*")):
        files = sorted(entry.iterdir()) if entry.is_dir() else [entry]
        source = next((file for file in files if file.suffix in {".cpp", ".py", ".ctd"}), None)
        if source and source.suffix == ".cpp":
            program = built / f"validator-{len(commands)}"
            if (
                subprocess.run(
                    ["g++", "-O1", "-o", program, source], check=False, capture_output=True
                ).returncode
                == 0
            ):
                commands.append([str(program)])
        elif source and source.suffix == ".py":
            commands.append([sys.executable, str(source)])
        elif source and (reader := shutil.which("checktestdata") or shutil.which("pyctd")):
            commands.append([reader, str(source)])
    return commands


def argument_lists(package: Path) -> list[list[str]]:
    texts = [path.read_text() for path in sorted(package.glob("data/**/*.yaml"))]
    found = {line.strip("\"'[]").replace(",", " ") for t in texts for line in ARGUMENTS.findall(t)}
    return [line.replace('"', "").split() for line in sorted(found)] + [[]]


def is_legal(test: Path, commands: list[list[str]], groups: list[list[str]]) -> bool:
    def accepts(command: list[str], arguments: list[str]) -> bool:
        is_ctd = command[-1].endswith(".ctd")
        with test.open() as text:
            words = command if is_ctd else command + arguments
            status = subprocess.run(words, stdin=text, check=False, capture_output=True).returncode
        return status == 42 or (is_ctd and status == 0)

    for at, arguments in enumerate(groups):
        if all(accepts(command, arguments) for command in commands):
            groups.insert(0, groups.pop(at))
            return True
    return False


def measure(binary: Path, package: Path, work: Path) -> tuple[int, str] | None:
    """How many draws are legal, and a note. `None` if the package cannot referee."""
    commands, groups = validators(package, work), argument_lists(package)
    own = sorted(package.glob("data/s*/**/*.in"), key=lambda path: path.stat().st_size)
    if not commands or not own or not own[-1].read_bytes().strip():
        return None
    if not is_legal(own[0], commands, groups):
        return None
    bare = work / package.name
    shutil.copytree(package, bare, ignore=shutil.ignore_patterns(*VALIDATORS))
    started = time.perf_counter()
    learned = subprocess.run([binary, "grammar", bare], check=False, capture_output=True, text=True)
    seconds = time.perf_counter() - started
    if learned.returncode != 0:
        return 0, learned.stderr.strip().splitlines()[-1]
    (work / "none.c").write_text("int main(void) {}")
    tests = [{"random": DRAWS}]
    spec = {"title": "Draws", "input": learned.stdout, "reference": "none.c", "tests": tests}
    (work / "draws.yaml").write_text(json.dumps(spec))
    subprocess.run(
        [binary, "export", work / "draws.yaml", work / "draws"], check=False, capture_output=True
    )
    draws = list(work.glob("draws/data/**/*.in"))
    legal = sum(is_legal(test, commands, groups) for test in draws)
    megabytes = sum(path.stat().st_size for path in own) / 1e6
    return legal, f"of {len(draws)}; learned from {megabytes:.1f} MB in {seconds:.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    options = parser.parse_args()
    found = {path.parent for folder in options.folders for path in folder.rglob("problem.yaml")}
    # A package that is there several times counts once.
    packages = {path.name: path.resolve() for path in sorted(found, reverse=True)}
    counts = []
    for name, package in sorted(packages.items()):
        with tempfile.TemporaryDirectory() as work:
            os.environ["XDG_CACHE_HOME"] = f"{work}/cache"
            if measured := measure(options.binary.resolve(), package, Path(work)):
                counts.append(measured[0])
                print(f"{name}: {measured[0]} legal {measured[1]}", flush=True)
    good = sum(count >= ENOUGH for count in counts)
    print(f"{good} of {len(counts)} problems have at least {ENOUGH} legal draws in {DRAWS}")


if __name__ == "__main__":
    main()
