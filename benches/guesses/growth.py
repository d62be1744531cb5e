"""Runs `growth` on juries' solutions that are too slow, and on an accepted one of each problem.

An answer is right if it agrees with the jury. Where `growth` blames a solution, the jury's
validators are also asked about its input: an accepted solution may really be too slow on a legal one.
"""

import time
from collections import Counter
from pathlib import Path
from typing import Any

from packages import Bench, Package


def search(package: Package, solution: Path, is_stated: bool) -> tuple[dict[str, Any], str | None]:
    """The report, and the input that it blames the solution on."""
    bench, problem = package.bench, package.cut_down()
    flags = [f"--for={bench.options.time}"] if bench.options.time else []
    report = bench.sprague(
        "growth", problem, solution, "--save", *flags, *package.constraints(is_stated)
    )
    is_blamed = report.get("fits") is False and report.get("saved")
    return report, (problem / f"{report['saved']}.in").read_text() if is_blamed else None


def describe(report: dict[str, Any]) -> str:
    keys = "law_name size largest shape shapes_tried predicted_ms undecided warnings error"
    return "; ".join(f"{key} {report[key]}" for key in keys.split() if report.get(key))


def measure(bench: Bench) -> None:
    totals = {is_stated: Counter[str]() for is_stated in bench.rounds}
    for package in bench.packages():
        samples, accepted = package.cut_down(checker=True), package.solutions("accepted")[0]
        for solution in [accepted, *package.solutions("time_limit_exceeded")]:
            if bench.verdict(samples, solution) not in ("AC", "TLE"):
                continue
            kind = "accepted" if solution == accepted else "slow"
            for is_stated, total in totals.items():
                started = time.monotonic()
                report, blamed_on = search(package, solution, is_stated)
                seconds, fits = time.monotonic() - started, report.get("fits")
                outcome = "right" if fits == (kind == "accepted") else "wrong"
                outcome = "undecided" if fits is None else outcome
                total.update([outcome, f"{kind} {outcome}", "all"])
                if blamed_on is not None and (is_legal := package.is_legal(blamed_on)) is not None:
                    legality = "legal" if is_legal else "illegal"
                    total[f"{kind} {legality}"] += 1
                    outcome += f", {legality} input"
                name = f"{package.name}/{solution.name}{' + statement' if is_stated else ''}"
                print(f"{name} ({kind}): {outcome} ({seconds:.1f} s)", flush=True)
                if bench.options.verbose:
                    print(f"    {describe(report)}", flush=True)
    for is_stated, total in totals.items():
        print(f"\nFrom the samples{' and the statement' if is_stated else ''}:")
        for outcome in ("right", "wrong", "undecided"):
            share = total[outcome] / max(total["all"], 1)
            kinds = f"{total[f'accepted {outcome}']} accepted, {total[f'slow {outcome}']} slow"
            print(f"  {outcome}: {total[outcome]} of {total['all']} ({share:.0%}): {kinds}")
        for kind in ("accepted", "slow"):
            legal, illegal = total[f"{kind} legal"], total[f"{kind} illegal"]
            print(
                f"  {kind} solutions blamed: {legal} on a legal input, {illegal} on an illegal one"
            )
