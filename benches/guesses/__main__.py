"""Measures `stress`, `growth` or `harden` with only what a contestant has: samples and a statement.

    python3 benches/guesses target/debug/sprague stress FOLDER...

Each folder holds Kattis packages. Their juries' validators, checkers and solutions are the
referees. A `.ctd` validator needs `pyctd`, from `pip install problemtools`.
"""

import argparse
import importlib
import tempfile
from pathlib import Path

from packages import Bench


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the sprague to measure")
    parser.add_argument("command", choices=["stress", "growth", "harden"])
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--only", action="append", default=[], help="a package's name")
    parser.add_argument("--constraints", choices=["with", "without", "both"], default="both")
    parser.add_argument("--for", dest="time", help="the time of each search")
    parser.add_argument("--iterations", type=int, help="the inputs of each search, for stress")
    parser.add_argument("--validators", action="store_true", help="give harden the jury's")
    parser.add_argument("--random", action="store_true", help="ten random tests in place of harden")
    parser.add_argument(
        "--wrong", type=int, help="the most wrong solutions of a package, for stress"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, help="[default: the number of cores]")
    parser.add_argument("--verbose", action="store_true", help="show what each search found")
    parser.add_argument(
        "--work",
        type=Path,
        default=Path(tempfile.gettempdir(), "sprague-guesses"),
        help="keeps builds between runs",
    )
    options = parser.parse_args()
    importlib.import_module(options.command).measure(Bench(options))


if __name__ == "__main__":
    main()
