"""Cuts a Kattis package down to what a contestant has, and referees with what its jury has."""

import argparse
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from functools import cached_property
from pathlib import Path
from typing import Any

ACCEPTED = 42
# For a package that leaves its time limit to be inferred.
USUAL_SECONDS = 3.0
CPP = (".cc", ".cpp")


class Bench:
    """The binary, the options and the packages of one measurement."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.work = options, options.work.resolve()
        self.binary: Path = options.binary.resolve()
        self.scratch = tempfile.TemporaryDirectory()
        helps = subprocess.run([self.binary, "stress", "--help"], capture_output=True, check=True)
        # For each round, whether the statement is given. An older binary cannot take it.
        self.rounds = {"with": [True], "without": [False], "both": [False, True]}[
            options.constraints if b"--constraints" in helps.stdout else "without"
        ]

    def packages(self) -> list["Package"]:
        """Those with samples and an accepted solution, but for interactive ones."""
        found = {
            path.parent.name: Package(self, path.parent.resolve())
            for folder in self.options.folders
            for path in sorted(folder.rglob("problem.yaml"))
            if "testdata_tools" not in path.parts
        }
        return [
            package
            for name, package in found.items()
            if (name in self.options.only or not self.options.only)
            and package.samples
            and package.solutions("accepted")
            and "interactive" not in package.setting("validation")
        ]

    def sprague(self, *args: str | Path | int) -> dict[str, Any]:
        """A command's JSON, with its `status` and `stderr`."""
        homes = {"CACHE": self.work, "DATA": self.scratch.name, "CONFIG": self.scratch.name}
        env = {f"XDG_{kind}_HOME": f"{home}/{kind.lower()}" for kind, home in homes.items()}
        runs_programs = args[0] in ("judge", "run", "stress", "growth", "harden", "verify")
        jobs = [f"--jobs={self.options.jobs}"] if self.options.jobs and runs_programs else []
        command = [str(self.binary), *map(str, args), *jobs, "--format=json"]
        done = subprocess.run(
            command, env=os.environ | env, capture_output=True, errors="replace", check=False
        )
        return dict(json.loads(done.stdout or "{}"), status=done.returncode, stderr=done.stderr)

    def verdict(self, problem: Path, solution: Path, *flags: str) -> str:
        results = self.sprague("judge", problem, solution, *flags).get("results")
        return str(results[0]["verdict"]) if results else "JE"


class Package:
    def __init__(self, bench: Bench, root: Path) -> None:
        self.bench, self.root, self.name = bench, root, root.name
        self.samples = [
            {"input": path.read_text(), "output": path.with_suffix(".ans").read_text()}
            for path in sorted(root.glob("data/sample/*.in"))
        ]

    def setting(self, key: str) -> str:
        found = re.search(
            rf"^{key}:([^#\n]*)", (self.root / "problem.yaml").read_text(), re.MULTILINE
        )
        return found[1].strip() if found else ""

    def solutions(self, *folders: str) -> list[Path]:
        """The jury's, from folders such as `accepted` and `wrong_answer`. C++ comes first."""
        found = [path for name in folders for path in self.root.glob(f"submissions/{name}/*")]
        return sorted(found, key=lambda path: (path.suffix not in CPP, path))

    @cached_property
    def seconds(self) -> float:
        stated = self.root / ".timelimit"
        return float(stated.read_text()) if stated.exists() else USUAL_SECONDS

    @cached_property
    def tolerance(self) -> float | None:
        found = re.findall(r"tolerance\s+(\S+)", self.setting("validator_flags"))
        return max(map(float, found), default=None)

    @cached_property
    def checker(self) -> Path | None:
        """The jury's own, if it has one."""
        is_custom = "custom" in self.setting("validation")
        return min(self.root.glob("output_validators/*"), default=None) if is_custom else None

    def cut_down(self, *, checker: bool = False, reference: Path | None = None) -> Path:
        """A new folder with a spec as `import` writes it: the samples and the limits.

        It has the tolerance that the statement gives, and the jury's checker only if asked.
        """
        folder = Path(tempfile.mkdtemp(dir=self.bench.scratch.name), self.name)
        folder.mkdir()

        def copy(program: Path, stem: str) -> str:
            target = folder / (stem + program.suffix)
            if program.is_dir():
                shutil.copytree(program, target)
            else:
                shutil.copy(program, target)
            return target.name

        limits = {"time": f"{self.seconds}s", "memory": "1024MiB"}
        spec: dict[str, Any] = {"title": self.name, "limits": limits, "samples": self.samples}
        if checker and self.checker:
            spec["checker"] = {"program": copy(self.checker, "checker")}
        elif self.tolerance:
            spec["checker"] = {"tolerance": self.tolerance}
        if reference:
            spec["reference"] = copy(reference, "reference")
        (folder / "spec.yaml").write_text(json.dumps(spec, ensure_ascii=False))
        return folder

    def constraints(self, is_given: bool) -> list[str]:
        """The flag that gives the statement from its input section on, or no flag."""
        statements = sorted(self.root.glob("*statement/problem*.tex"))
        if not is_given or not statements:
            return []
        text = statements[0].read_text(errors="replace")
        start = re.search(r"\\section\*?\{(Input|Indata)", text)
        path = Path(self.bench.scratch.name, f"{self.name}.tex")
        path.write_text(text[start.start() if start else 0 :])
        return [f"--constraints={path}"]

    @cached_property
    def validators(self) -> list[list[str]]:
        programs = sorted(self.root.glob("input_*validators/*"))
        return [command for program in programs if (command := self.command(program))]

    @cached_property
    def group_arguments(self) -> list[list[str]]:
        """What each group of tests gives the validators."""
        groups = [path.read_text() for path in self.root.glob("data/secret/*/testdata.yaml")]
        flags = (re.search(r"^input_validator_flags:(.*)", text, re.MULTILINE) for text in groups)
        lines = {found[1].strip(" '\"") if found else "" for found in flags}
        return [line.split() for line in sorted(lines)] or [[]]

    def is_legal(self, text: str) -> bool | None:
        """Whether the validators take it for some group. `None` if the package has none."""

        def accepts(command: list[str], arguments: list[str]) -> bool:
            is_ctd = command[0] == "pyctd"
            command = command if is_ctd else command + arguments
            done = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
            return done.returncode == (0 if is_ctd else ACCEPTED)

        if not self.validators:
            return None
        return any(
            all(accepts(command, arguments) for command in self.validators)
            for arguments in self.group_arguments
        )

    def fails_on(self, solution: Path, text: str, answer: str) -> bool:
        """Whether the jury's checker and limits reject a solution on this input."""
        spec = self.cut_down(checker=True) / "spec.yaml"
        spec.with_name("1.in").write_text(text)
        spec.with_name("1.ans").write_text(answer)
        keys = json.loads(spec.read_text()) | {"samples": [], "tests": [{"files": "1.in"}]}
        spec.write_text(json.dumps({"checker": "tokens"} | keys, ensure_ascii=False))
        return self.bench.verdict(spec.parent, solution) not in ("AC", "JE", "CE")

    def command(self, program: Path) -> list[str] | None:
        """Runs one of the jury's validators, which is a file or a folder. It is built once."""
        files = sorted(program.iterdir()) if program.is_dir() else [program]
        if sources := [path for path in files if path.suffix in CPP]:
            name = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
            built = self.bench.work / "validators" / name
            if not built.exists():
                built.parent.mkdir(parents=True, exist_ok=True)
                partial = built.with_suffix(f".{os.getpid()}")
                subprocess.run(["g++", "-O1", "-w", "-o", partial, *sources], check=True)
                partial.rename(built)
            return [str(built)]
        runners = {".py": sys.executable, ".ctd": "pyctd"}
        commands = ([runners[path.suffix], str(path)] for path in files if path.suffix in runners)
        return next(commands, None)
