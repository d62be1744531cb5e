"""Runs commands in turn, and takes the median of each."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Contender:
    name: str
    command: Sequence[str | Path]
    #: What it must exit with and print, so that a quick failure is never taken for speed.
    status: int = 0
    says: str = ""
    folder: str = "."
    most_rounds: int = sys.maxsize
    #: Runs before each round, off the clock.
    before: Callable[[], None] | None = None
    #: Reads from its output how much it did.
    iterations: Callable[[str], int] | None = None
    #: It times the part that counts itself, and prints the seconds last.
    times_itself: bool = False


@dataclass(frozen=True)
class Sample:
    seconds: float
    peak_kib: float
    rate: float


def run_once(contender: Contender) -> Sample:
    if contender.before:
        contender.before()
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        child = subprocess.Popen(
            contender.command,
            cwd=contender.folder,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        log.seek(max(0, log.seek(0, os.SEEK_END) - 4096))
        said = log.read().decode(errors="replace")
    if child.returncode != contender.status or contender.says not in said:
        sys.exit(f"{contender.command} exited {child.returncode}:\n{said}")
    if contender.times_itself:
        seconds = float(said.split()[-1])
    done = contender.iterations(said) if contender.iterations else 1
    return Sample(seconds, usage.ru_maxrss, done / seconds)


def race(contenders: list[Contender], rounds: int) -> dict[str, Sample]:
    samples: dict[str, list[Sample]] = {contender.name: [] for contender in contenders}
    # Round 0 fills the caches, and counts only for what is too slow to repeat.
    for number in range(rounds + 1):
        for contender in contenders:
            if number <= contender.most_rounds:
                samples[contender.name].append(run_once(contender))
    counted = {name: taken[1:] or taken for name, taken in samples.items()}
    return {
        name: Sample(
            statistics.median(sample.seconds for sample in taken),
            statistics.median(sample.peak_kib for sample in taken),
            statistics.median(sample.rate for sample in taken),
        )
        for name, taken in counted.items()
    }
