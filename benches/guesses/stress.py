"""Runs `stress` on juries' right and wrong solutions, against an accepted one as the brute force.

A wrong solution counts if it passes the samples. A search that asks for a checker is run again
with the jury's, and a right solution is blamed if either search blames it.
"""

import time
from collections import Counter
from pathlib import Path
from typing import Any

from packages import Bench, Package

WRONG = ("wrong_answer", "run_time_error", "runtime_error")


def searches(
    package: Package, solution: Path, brute: Path, is_stated: bool
) -> list[dict[str, Any]]:
    options = package.bench.options
    flags = [f"--against={brute}", f"--seed={options.seed}", f"--for={options.time or '2s'}"]
    flags += [f"--iterations={options.iterations}"] if options.iterations else []
    flags += package.constraints(is_stated)
    reports = [package.bench.sprague("stress", package.cut_down(), solution, *flags)]
    if package.checker and (reports[0].get("undecided") or reports[0].get("found")):
        checked = package.cut_down(checker=True)
        reports.append(package.bench.sprague("stress", checked, solution, *flags))
    return reports


def count(package: Package, solution: Path, reports: list[dict[str, Any]]) -> Counter[str]:
    """What became of one solution."""
    is_right = solution.parent.name == "accepted"
    counts = Counter({"right" if is_right else "wrong": 1})
    last = reports[-1]
    blaming = next((report for report in reversed(reports) if report.get("found")), None)
    if blaming and (is_legal := package.is_legal(blaming["input"])) is not None:
        counts["legal" if is_legal else "illegal"] = 1
    if lead := last.get("lead"):
        counts["legal lead" if package.is_legal(lead["input"]) else "other lead"] = 1
    counts["error"] = int(last["status"] == 2)
    if is_right:
        counts["blamed"], counts["right with a lead"] = int(bool(blaming)), int(bool(lead))
    elif shown := (last if last.get("found") else lead):
        counts["caught"] = int(
            bool(package.is_legal(shown["input"]))
            and package.fails_on(solution, shown["input"], shown["expected"])
        )
    return +counts


def describe(report: dict[str, Any]) -> str:
    shown = report if report.get("found") else report.get("lead") or report.get("undecided")
    if not shown:
        return f"{report.get('iterations')} inputs; {report['stderr'][-400:]!r}"
    parts = [repr(str(shown.get(key))[:120]) for key in ("input", "expected", "output")]
    return f"{report['iterations']} inputs; {' '.join(parts)} {shown.get('assumes', '')}"


def measure(bench: Bench) -> None:
    totals = {is_stated: Counter[str]() for is_stated in bench.rounds}
    for package in bench.packages():
        brute, *others = package.solutions("accepted")
        samples = package.cut_down(checker=True)
        # With no validator, nothing can tell whether a wrong solution was caught fairly.
        wrong = package.solutions(*WRONG) if package.validators else []
        for solution in others[-1:] + wrong[: bench.options.wrong]:
            if bench.verdict(samples, solution) != "AC":
                continue
            for is_stated, total in totals.items():
                started = time.monotonic()
                reports = searches(package, solution, brute, is_stated)
                seconds, counts = time.monotonic() - started, count(package, solution, reports)
                total += counts
                name = f"{package.name}/{solution.name}{' + statement' if is_stated else ''}"
                print(f"{name}: {', '.join(counts)} ({seconds:.1f} s)", flush=True)
                if bench.options.verbose:
                    print("".join(f"    {describe(report)}\n" for report in reports), end="")
    for is_stated, total in totals.items():
        print(f"\nFrom the samples{' and the statement' if is_stated else ''}:")
        for title, part, whole in [
            ("counterexamples that are legal", "legal", total["legal"] + total["illegal"]),
            ("right solutions blamed", "blamed", total["right"]),
            ("wrong solutions caught on a legal input, leads included", "caught", total["wrong"]),
            ("leads that are legal", "legal lead", total["legal lead"] + total["other lead"]),
            ("right solutions with a lead", "right with a lead", total["right"]),
            ("searches refused", "error", total["right"] + total["wrong"]),
        ]:
            print(f"  {title}: {total[part]} of {whole} ({total[part] / max(whole, 1):.0%})")
