#!/usr/bin/env python3
"""Times `solve` against its rules alone, and a move in `arena` against a round trip through pipes."""

import argparse
import itertools
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent / "games"
MOVES = 50_000


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu: float
    peak_bytes: int
    output: str


class Bench:
    def __init__(self, sprague: Path, folder: Path, rounds: int) -> None:
        self.sprague, self.folder, self.rounds = sprague, folder, rounds
        self.env = os.environ | {"XDG_CACHE_HOME": str(folder / "cache")}

    def once(self, command: Sequence[str | Path], given: str) -> Run:
        shutil.rmtree(self.folder / "cache/sprague/games", ignore_errors=True)
        with open(given) as stdin, tempfile.TemporaryFile("w+") as log:
            stdout = log if given == os.devnull else subprocess.DEVNULL
            start = time.perf_counter()
            child = subprocess.Popen(command, stdin=stdin, stdout=stdout, env=self.env)
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - start
            child.returncode = os.waitstatus_to_exitcode(status)
            if child.returncode != 0:
                sys.exit(f"{command} failed")
            log.seek(0)
            return Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss << 10, log.read())

    def median(self, *command: str | Path, given: str = os.devnull) -> Run:
        runs = [self.once(command, given) for _ in range(self.rounds)]
        middle = statistics.median_low(run.seconds for run in runs)
        return next(run for run in runs if run.seconds == middle)

    def build(self, source: str, *compiler: str) -> Path:
        built = self.folder / source.replace(".", "-")
        subprocess.run([*compiler, PROGRAMS / source, "-o", built], check=True)
        return built

    def solve(self, source: str, built: Path, heaps: Sequence[int]) -> None:
        listed = self.folder / "positions"
        with listed.open("w") as out:
            for position in itertools.product(*(range(heap + 1) for heap in heaps)):
                print(*position, file=out)
        alone = self.median(built, given=str(listed))
        command: list[str | Path] = [self.sprague, "solve", PROGRAMS / source, "--format", "json"]
        # The first run builds the rules, whose compiler would count in the memory.
        idle = [self.once([*command, "1"], os.devnull) for _ in range(2)][1]
        start = " ".join(map(str, heaps))
        solved = self.median(*command, start)
        count = json.loads(solved.output)["searched"]
        each = (solved.peak_bytes - idle.peak_bytes - listed.stat().st_size) / count
        print(
            f"solve {source} '{start}': {count} positions in {solved.seconds:.2f} s, "
            f"{solved.seconds / alone.seconds:.2f} times the rules' {alone.seconds:.2f} s; "
            f"CPU with the rules {solved.cpu:.2f} s, alone {alone.cpu:.2f} s; "
            f"{each:.0f} bytes a position beyond its text"
        )

    def arena(self) -> None:
        bot, pinger = (self.build(source, "gcc", "-O2") for source in ("bot.c", "round_trips.c"))
        bare = self.median(pinger, bot, str(MOVES))

        def games(stones: int, rounds: int) -> Run:
            programs = [PROGRAMS / name for name in ("heaps.cpp", "bot.c", "bot.c")]
            flags = f"--from {stones} --rounds {rounds} --time-limit 30s --jobs 1 --format json"
            run = self.median(self.sprague, "arena", *programs, *flags.split())
            assert all(game["moves"] == stones for game in json.loads(run.output)["games"])
            return run

        games(1, 1)
        # Only the first game meets positions that the rules have not been asked about.
        idle, two, four = games(1, 1), games(MOVES, 1), games(MOVES, 2)
        for clock in ("seconds", "cpu"):
            trip, none, shorter, longer = (getattr(it, clock) for it in (bare, idle, two, four))
            seen = (longer - shorter) / 2
            new = shorter - none - seen
            print(
                f"arena, {clock}: a round trip takes {trip / MOVES * 1e6:.1f} µs; a move takes "
                f"{new / trip:.2f} times that to a new position, {seen / trip:.2f} to a known one"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sprague", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", choices=["solve", "chain", "arena"])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(args.sprague.resolve(), Path(folder), args.rounds)
        if args.only != "arena":
            plain = bench.build("heaps.rs", "rustc", "-O", "--edition=2021")
        if args.only in (None, "solve"):
            bench.solve("heaps.rs", plain, [99, 99, 99])
            bench.solve("heaps.cpp", bench.build("heaps.cpp", "g++", "-O2"), [99, 99, 99])
        if args.only in (None, "chain"):
            # Each reply shows one new position, so no more than three can be asked about at once.
            bench.solve("heaps.rs", plain, [999_999])
        if args.only in (None, "arena"):
            bench.arena()


if __name__ == "__main__":
    main()
