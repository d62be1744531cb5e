"""What is timed: each work, as Sprague, its floor and the peers do it."""

import json
import os
import shutil
import subprocess
import sys
import time
import uuid
import venv
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from measure import Contender

PROGRAMS = Path(__file__).resolve().parent / "programs"
MODES = ["namespaces", "landlock"]
CXX = "g++ -std=gnu++23 -O2 -pipe"
FOR = ["--for=5s", "--format=json"]
SEARCH = Contender("", [], iterations=lambda report: int(json.loads(report)["iterations"]))
PACKAGE = """\
problem_format_version: 2025-09
name: Bench
limits: {time_limit: 20, output: 1024}
"""


@dataclass(frozen=True)
class Work:
    name: str
    target: str
    prepare: Callable[[], list[Contender]]
    show_memory: bool = False


def use_plain_python() -> None:
    """Makes `python3` the interpreter itself for everyone. A shim or a hook would slow only the floor."""
    venv.create("python", symlinks=True)
    os.environ["PATH"] = f"{Path('python/bin').absolute()}:{os.environ['PATH']}"


def shell(script: str) -> list[str]:
    return ["sh", "-ec", script]


class Bench:
    """Lays each work out in the current folder, as one package that all three judges read."""

    def __init__(self, binaries: dict[str, Path], peers: Path | None) -> None:
        """The key of a binary ends the names of its columns."""
        self.binaries, self.peers = binaries, peers
        self.columns = [mode + ending for ending in binaries for mode in MODES]
        for source in PROGRAMS.glob("*.c"):
            subprocess.run(["gcc", "-O2", "-o", source.stem, source], check=True)

    def spragues(
        self, arguments: list[str | Path], like: Contender, launcher: Sequence[str] = ()
    ) -> list[Contender]:
        """Each binary in each mode."""
        return [
            replace(
                like,
                name=mode + ending,
                command=[*launcher, binary, *arguments, f"--sandbox={mode}"],
            )
            for ending, binary in self.binaries.items()
            for mode in MODES
        ]

    def package(self, name: str, program: str) -> tuple[Path, Path]:
        """Gives the folder of its tests, and its solution."""
        shutil.rmtree(name, ignore_errors=True)
        data, accepted = Path(name, "data/secret"), Path(name, "submissions/accepted")
        for folder in data, accepted, Path(name, "statement"):
            folder.mkdir(parents=True)
        Path(name, "problem.yaml").write_text(f"{PACKAGE}uuid: {uuid.uuid4()}\n")
        Path(name, "statement/problem.en.tex").write_text("\\problemname{Bench}\n")
        return data, Path(shutil.copy(PROGRAMS / program, accepted))

    def sums(self, name: str, program: str, count: int) -> tuple[Path, Path]:
        data, solution = self.package(name, program)
        for test in range(1, count + 1):
            (data / f"{test}.in").write_text(f"{test} {7 * test}\n")
            (data / f"{test}.ans").write_text(f"{8 * test}\n")
        return data, solution

    def judges(
        self, solution: Path, jobs: int, built: str | None, wrong: bool = False
    ) -> list[Contender]:
        """`built` makes the program for `oj`. Without it, the peers sit out."""
        name = solution.parts[0]
        like = Contender("", [], int(wrong), "expected" if wrong else "AC ·")
        found = self.spragues(["judge", name, solution, f"--jobs={jobs}"], like)
        if self.peers and built:
            parallel = f"-j {jobs}" if jobs > 1 else ""
            # `oj` wants .out files, and a folder with nothing else.
            theirs = Path(name, "oj")
            theirs.mkdir()
            for file in Path(name, "data/secret").iterdir():
                (theirs / file.name.replace(".ans", ".out")).hardlink_to(file)
            oj = f"{built}; {self.peers}/oj test -d {theirs} -m ignore-spaces-and-newlines"
            oj += f" {parallel} -c ./built"
            bt = f"{self.peers}/bt run -G -B -j {jobs} {solution.relative_to(name)}"
            oj_says, bt_says = ("test failed", "WA") if wrong else ("test success", "AC")
            # `bt` also fails when it warns, as it does of an output over 20 MiB.
            bt_status = int(name == "large")
            found += [
                Contender("oj", shell(oj), int(wrong), oj_says, most_rounds=0 if wrong else 2),
                Contender("bt", shell(bt), bt_status, bt_says, folder=name, most_rounds=2),
            ]
        return found

    def tiny(self, count: int, jobs: int) -> list[Contender]:
        data, solution = self.sums("tiny", "sum.c", count)
        floor = Contender("floor", ["./floor", data, str(count), "./sum"])
        return [floor, *self.judges(solution, jobs, "ln -f sum built")]

    def start_up(self, program: str, command: list[str], build: str = "") -> list[Contender]:
        data, solution = self.sums("start", program, 50)
        subprocess.run(shell(build), check=True)
        floor = Contender("floor", ["./floor", data, "50", *command])
        return [floor, *self.judges(solution, 1, None)]

    def flood(self, megabytes: int, wrong: bool) -> list[Contender]:
        data, solution = self.package("large", "flood.c")
        (data / "1.in").write_text(f"{megabytes} {int(wrong)}\n")
        subprocess.run(shell(f"echo {megabytes} 0 | ./flood > {data}/1.ans"), check=True)
        floor = shell(f"./flood < {data}/1.in > output; cmp output {data}/1.ans")
        return [
            Contender("floor", floor, int(wrong)),
            *self.judges(solution, 1, "ln -f flood built", wrong),
        ]

    def edit(self) -> list[Contender]:
        data, solution = self.sums("edit", "sum.cpp", 3)
        header = "mkdir -p pch/bits; echo '#include <bits/stdc++.h>' > all.h"
        subprocess.run(shell(f"{header}; {CXX} all.h -o pch/bits/stdc++.h.gch"), check=True)
        floor = shell(f"{CXX} -Ipch -o edited {solution}; ./floor {data} 3 ./edited")

        def save() -> None:
            solution.write_text(f"{(PROGRAMS / 'sum.cpp').read_text()}// {time.time_ns()}\n")

        judges = self.judges(solution, 2, f"rm -f built; {CXX} -o built {solution}")
        return [
            replace(contender, before=save) for contender in [Contender("floor", floor), *judges]
        ]

    def save(self) -> list[Contender]:
        """The floor is the first binary's `judge --samples`. The solution fails each sample."""
        Path("problems").mkdir(exist_ok=True)
        samples = [{"input": f"{test} 1", "output": "0"} for test in range(3)]
        Path("problems/saved.yaml").write_text(json.dumps({"title": "Saved", "samples": samples}))
        solution = Path("saved.py")

        def edit() -> None:
            solution.write_text(f"{(PROGRAMS / 'sum.py').read_text()}# {time.time_ns()}\n")

        judge: list[str | Path] = [self.binaries[""], "judge", solution, "--samples"]
        like = Contender("", [], says="WA on sample/3", before=edit, times_itself=True)
        editor = [sys.executable, str(PROGRAMS.with_name("editor.py")), str(solution)]
        floor = Contender("floor", judge, 1, "WA on sample/1", before=edit)
        return [floor, *self.spragues(["lsp"], like, editor)]

    def stress(self) -> list[Contender]:
        shutil.copy(PROGRAMS / "sum.c", "reference.c")
        Path("stress.yaml").write_text(
            "title: Sum\nreference: reference.c\nsamples: [{input: 1 2}]\n"
            "input: 'a: int(0, 10^9), b: int(0, 10^9)'\n"
        )
        # An iteration runs two programs, so two loops of 1,000 runs make 1,000.
        data, _ = self.sums("tiny", "sum.c", 1000)
        subprocess.run(["gcc", "-O2", "-static", "-o", "static", "reference.c"], check=True)
        loop = f"./floor {data} 1000 ./static"
        floor = shell(f"{loop} & {loop}; wait $!")
        found = [Contender("floor", floor, iterations=lambda _: 1000)]
        found += self.spragues(
            ["stress", "stress.yaml", PROGRAMS / "sum.c", "--jobs=2", *FOR], SEARCH
        )
        if self.peers:
            # `oj` counts only failures, so it is stopped by the clock and its attempts are counted.
            oj = f"{self.peers}/oj generate-input -j 2 -c ./sum --hack ./sum ./pair"
            count = shell(f"timeout 5 {oj} 2>&1 | grep -c 'generate input'")
            found.append(Contender("oj", count, iterations=int))
        return found

    def stress_python(self) -> list[Contender]:
        """On one core, against the loop that people write for themselves."""
        count, brute = 100, PROGRAMS / "sum.py"
        turn = f"./pair $seed > input; ./sum < input > got; python3 {brute} < input > want"
        loop = f"for seed in $(seq {count}); do {turn}; cmp got want; done"
        one_core = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]
        floor = Contender("floor", [*one_core, *shell(loop)], iterations=lambda _: count)
        grammar = "--input=a, b: int(0, 10^9)"
        search: list[str | Path] = ["stress", PROGRAMS / "sum.c", "--against", brute, grammar, *FOR]
        return [floor, *self.spragues(search, SEARCH, one_core)]


def works(bench: Bench) -> list[Work]:
    python = ["python3", str(PROGRAMS / "sum.py")]
    java, javac = ["java", "-cp", "classes", "Sum"], f"javac -d classes {PROGRAMS}/Sum.java"
    return [
        Work("500 tiny tests, C, one job", "≤ 1.1×", lambda: bench.tiny(500, 1)),
        Work("500 tiny tests, C, two jobs", "≤ 0.65×", lambda: bench.tiny(500, 2)),
        Work("50 MB of output", "≤ 1.5×, 32 MiB", lambda: bench.flood(50, False), True),
        Work(
            "50 MB, one wrong token near the end",
            "≤ 1.5×, 32 MiB",
            lambda: bench.flood(50, True),
            True,
        ),
        Work("Edit to verdict, C++, 3 tests", "≤ 1.15×", bench.edit),
        Work("Save to diagnostics, Python, 3 samples", "≤ 0.1 s more", bench.save),
        Work("Stress iterations, C, two jobs", "≥ 2.5× `oj`", bench.stress),
        Work("Stress iterations, Python brute force, one core", "≥ 5×", bench.stress_python),
        Work("50 tiny tests, Python, one job", "", lambda: bench.start_up("sum.py", python)),
        Work("50 tiny tests, Java, one job", "", lambda: bench.start_up("Sum.java", java, javac)),
    ]


def growth(bench: Bench) -> list[Work]:
    alone = Bench(bench.binaries, None)

    def tests(count: int) -> Work:
        return Work(f"Growth: {count:,} tests", "linear", lambda: alone.tiny(count, 2)[1:], True)

    def output(size: int) -> Work:
        return Work(
            f"Growth: {size} MB of output",
            "linear, flat",
            lambda: alone.flood(size, False)[1:],
            True,
        )

    return [tests(500), tests(5000), tests(50_000), output(50), output(500)]
