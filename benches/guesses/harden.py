"""Runs `harden --save` on a problem that has only its samples and one accepted solution.

A jury's wrong solution counts if it passes the samples, and is rejected if it then fails a test that
the jury's validators take. Where `harden` would ask for a validator, it is given the jury's.
`--random` measures `{random: 10}` from the same evidence instead.
"""

import json
import shutil
import time
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

from packages import Bench, Package

WRONG = ("wrong_answer", "run_time_error", "runtime_error")


def with_validators(package: Package, reference: Path) -> Path:
    """A package of the samples, the reference, and the programs that an author writes first."""
    bare = package.cut_down()
    (bare / "spec.yaml").unlink()
    for part in [*package.root.glob("*put_*validators"), package.root / "data/sample"]:
        shutil.copytree(part, bare / part.relative_to(package.root))
    accepted = bare / "submissions/accepted"
    accepted.mkdir(parents=True)
    (shutil.copytree if reference.is_dir() else shutil.copyfile)(
        reference, accepted / reference.name
    )
    keys = [key for key in ("validation", "validator_flags") if package.setting(key)]
    (bare / "problem.yaml").write_text("".join(f"{key}: {package.setting(key)}\n" for key in keys))
    (bare / ".timelimit").write_text(str(package.seconds))
    (bare / "data/sample/testdata.yaml").unlink(missing_ok=True)
    # The last group is the widest.
    groups = sorted(package.root.glob("data/secret/*/testdata.yaml"))
    lines = groups[-1].read_text().splitlines() if groups else []
    flags = [line for line in lines if line.startswith("input_validator_flags")]
    (bare / "data/testdata.yaml").write_text("".join(flags))
    return bare


def add_tests(package: Package, reference: Path, is_stated: bool) -> tuple[Path, dict[str, Any]]:
    """The problem, and the report that names its new tests."""
    bench, constraints = package.bench, package.constraints(is_stated)
    options, problem = bench.options, package.cut_down(checker=True, reference=reference)
    if options.random:
        spec = problem / "spec.yaml"
        grammar = bench.sprague("grammar", problem, *constraints).get("grammar")
        keys = {"input": grammar, "tests": [{"random": 10}]} if grammar else {}
        spec.write_text(json.dumps(json.loads(spec.read_text()) | keys, ensure_ascii=False))
        return problem, {"saved": [f"random/{number}" for number in range(1, 11) if grammar]}
    flags = ["--save", f"--seed={options.seed}", f"--for={options.time or '10s'}", *constraints]
    if not options.validators and not bench.sprague("grammar", problem, *constraints).get("unmet"):
        return problem, bench.sprague("harden", problem, *flags)
    problem = with_validators(package, reference)
    return problem, bench.sprague("harden", problem, *flags) | {"had a validator": True}


def count(package: Package, problem: Path, tests: list[str], wrong: list[Path]) -> Counter[str]:
    bench = package.bench

    @cache
    def is_legal(test: str) -> bool:
        text = bench.sprague("show", problem, f"--input={test}").get("input")
        return text is not None and bool(package.is_legal(text))

    def fails(solution: Path, names: list[str]) -> bool:
        flags = [f"--test={name}" for name in names]
        return bool(names) and bench.verdict(problem, solution, *flags) not in ("AC", "JE", "CE")

    legal, illegal = [[it for it in tests if is_legal(it) == wanted] for wanted in (True, False)]
    counts = Counter({"wrong": len(wrong), "tests": len(tests), "legal": len(legal)})
    for solution in wrong:
        is_rejected = fails(solution, legal)
        counts["rejected"] += is_rejected
        if bench.options.verbose and not is_rejected:
            print(f"    {solution.name} passes")
    # Where the tests are legal, such a solution really is wrong.
    for solution in package.solutions("accepted")[1:][-1:]:
        if bench.verdict(problem, solution, "--samples") == "AC":
            counts.update({"right": 1, "blamed": int(fails(solution, illegal))})
    return counts


def measure(bench: Bench) -> None:
    totals = {is_stated: Counter[str]() for is_stated in bench.rounds}
    for package in bench.packages():
        samples, reference = package.cut_down(checker=True), package.solutions("accepted")[0]
        wrong = package.solutions(*WRONG) if package.validators else []
        wrong = [solution for solution in wrong if bench.verdict(samples, solution) == "AC"]
        for is_stated, total in totals.items() if wrong else []:
            started = time.monotonic()
            problem, report = add_tests(package, reference, is_stated)
            seconds = time.monotonic() - started
            counts = count(package, problem, report.get("saved", []), wrong)
            if report.get("had a validator"):
                counts.update(
                    {f"{key} with a validator": counts[key] for key in ("wrong", "rejected")}
                )
            total.update(counts)
            name = f"{package.name}{' + statement' if is_stated else ''}"
            print(f"{name}: {dict(counts)} ({seconds:.1f} s)", flush=True)
            if bench.options.verbose:
                keys = "mutants exposed undecided untried unfinished builds inputs warnings error"
                print(f"    { ({key: report[key] for key in keys.split() if report.get(key)}) }")
    for is_stated, total in totals.items():
        print(f"\nFrom the samples{' and the statement' if is_stated else ''}:")
        for title, part, whole in [
            ("wrong solutions rejected by a legal test", "rejected", "wrong"),
            ("of those, with a validator", "rejected with a validator", "wrong with a validator"),
            ("new tests that are legal", "legal", "tests"),
            ("right solutions rejected by an illegal test", "blamed", "right"),
        ]:
            share = total[part] / max(total[whole], 1)
            print(f"  {title}: {total[part]} of {total[whole]} ({share:.0%})")
