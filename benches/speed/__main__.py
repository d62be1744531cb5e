"""Times Sprague against the floors and two peers, interleaved, and prints ratios.

Run `python3 benches/speed` on an idle machine. docs/performance.md has the method.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import Contender, Sample, race
from works import MODES, Bench, Work, growth, use_plain_python, works

ROOT = Path(__file__).resolve().parents[2]
PEERS = ["online-judge-tools==11.5.1", "bapctools==2026.10.0", "setuptools"]


def install_peers(home: Path) -> Path:
    if not (home / "bin/bt").exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run([home / "bin/pip", "install", "--quiet", *PEERS], check=True)
    return home / "bin"


def keep_oj_offline(cache: Path) -> None:
    """It looks for updates unless its cache says that it just did."""
    seen = {"time": int(time.time()), "version": "0.0.0"}
    names = ["online-judge-tools", "online-judge-api-client"]
    (cache / names[0]).mkdir(parents=True)
    (cache / names[0] / "pypi.json").write_text(json.dumps(dict.fromkeys(names, seen)))


def cell(work: Work, contender: Contender, results: dict[str, Sample]) -> str:
    sample = results[contender.name]
    if contender.iterations is not None:
        text = f"{sample.rate:.0f}/s"
        ratio: float | None = sample.rate / results.get("oj", results["floor"]).rate
    else:
        text = f"{sample.seconds:.3g} s"
        ratio = sample.seconds / results["floor"].seconds if "floor" in results else None
    if ratio is not None and contender.name.split()[0] in MODES:
        text += f" ({ratio:.2f}×)"
    if work.show_memory and contender.name != "floor":
        text += f", {sample.peak_kib / 1024:.0f} MiB"
    return text


def print_table(table: list[Work], columns: list[str], rounds: int) -> None:
    print(f"\n| Work | {' | '.join(columns)} | Target |\n|{'---|' * (len(columns) + 2)}")
    for work in table:
        contenders = work.prepare()
        results = race(contenders, rounds)
        cells = {contender.name: cell(work, contender, results) for contender in contenders}
        row = [work.name, *(cells.get(column, "") for column in columns), work.target]
        print(f"| {' | '.join(row)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, help="by default, that of `cargo build`")
    parser.add_argument("--beside", type=Path, help="another binary, to time in the same rounds")
    parser.add_argument("--rounds", type=int, default=9, help="the slow peers run fewer")
    parser.add_argument("--peers", type=Path, default=ROOT / "target/peers", help="their venv")
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--only", default="", help="only the works whose name matches this")
    options = parser.parse_args()
    if options.binary is None:
        subprocess.run(["cargo", "build", "--quiet"], cwd=ROOT, check=True)
    binaries = {"": (options.binary or ROOT / "target/debug/sprague").resolve()}
    if options.beside:
        binaries[" (beside)"] = options.beside.resolve()
    peers = None if options.no_peers else install_peers(options.peers.resolve())
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ.update(XDG_CACHE_HOME=f"{scratch}/cache", XDG_CONFIG_HOME=f"{scratch}/config")
        os.environ.update(XDG_DATA_HOME=f"{scratch}/data")
        keep_oj_offline(Path("cache"))
        use_plain_python()
        bench = Bench(binaries, peers)
        tables = [
            (works(bench), ["floor", "oj", "bt", *bench.columns], options.rounds),
            (growth(bench), bench.columns, 1),
        ]
        for table, columns, rounds in tables:
            if chosen := [work for work in table if re.search(options.only, work.name)]:
                print_table(chosen, columns, rounds)


if __name__ == "__main__":
    main()
