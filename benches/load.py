"""Loads a contest server on loopback: `python3 benches/load.py target/debug/sprague`.

It stores judged submissions, connects contestants who behave as the page's script does (each holds
an event stream, and fetches the scoreboard when it is signalled), and keeps the board changing
with real submissions. Then it compares the time to a verdict with that of `sprague judge`.
"""

import argparse
import asyncio
import base64
import json
import os
import random
import resource
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SOLUTION = Path(__file__).parent.parent / "solutions/nim/accepted/modulo.py"
PROBLEMS = [f"p{number}" for number in range(12)]
HOUR_MS = 3_600_000


@dataclass
class Server:
    pid: int
    port: int
    join_code: str
    database: str


class Connection:
    """Just enough HTTP/1.1 to leave the cores to the server."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, headers: str):
        self.reader, self.writer, self.headers = reader, writer, headers

    @classmethod
    async def open(cls, server: Server, header: str) -> "Connection":
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port, limit=1 << 22)
        return cls(reader, writer, f"Host: bench\r\nContent-Type: application/json\r\n{header}")

    async def send(self, path: str, document: object = None) -> bytes:
        """Returns the response's head. A document is posted."""
        method, body = ("GET", "") if document is None else ("POST", json.dumps(document))
        head = f"{method} {path} HTTP/1.1\r\n{self.headers}\r\nContent-Length: {len(body)}"
        self.writer.write(f"{head}\r\n\r\n{body}".encode())
        answer = await self.reader.readuntil(b"\r\n\r\n")
        if not answer.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{path}: {answer.splitlines()[0].decode()}")
        return answer

    async def fetch(self, path: str, document: object = None) -> bytes:
        head = await self.send(path, document)
        return await self.reader.readexactly(int(head.split(b"content-length: ")[1].split()[0]))

    async def json(self, path: str, document: object = None) -> Any:
        return json.loads(await self.fetch(path, document))

    async def verdict(self, source: str) -> tuple[int, float]:
        """Submits, and returns the id and the milliseconds until it was accepted."""
        encoded = base64.b64encode(source.encode()).decode()
        offer = {"problem": random.choice(PROBLEMS), "file_name": "a.py", "source": encoded}
        began = time.perf_counter()
        status = await self.json("/client/submissions", offer)
        while status["result"] is None:
            status = await self.json(
                f"/client/submissions/{status['id']}?tested={status['tested']}"
            )
        if status["result"]["verdict"] != "AC":
            raise RuntimeError(f"not accepted: {status['result']}")
        return status["id"], since(began)


def since(began: float) -> float:
    return (time.perf_counter() - began) * 1000


def fresh_source() -> str:
    """Differs each time, so that no build is found in the cache."""
    return f"{SOLUTION.read_text()}# {time.time_ns()}\n"


async def signed_in(server: Server, token: str) -> Connection:
    return await Connection.open(server, f"Authorization: Bearer {token}")


@contextmanager
def serving(binary: str, folder: Path) -> Iterator[Server]:
    command = [binary, "serve", "contest.yaml", "--listen", "127.0.0.1:0", "--format", "json"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout is not None
            said = json.loads(process.stdout.readline())
            port = int(said["url"].rsplit(":", 1)[1])
            yield Server(process.pid, port, said["join_code"], said["database"])
        finally:
            process.terminate()


async def enrol(server: Server, count: int) -> list[str]:
    tokens = []
    for number in range(count):
        address = f"X-Forwarded-For: 127.1.{number // 256}.{number % 256}"
        connection = await Connection.open(server, address)
        asked = {"name": f"Team {number}", "code": server.join_code}
        tokens.append((await connection.json("/client/sessions", asked))["token"])
        connection.writer.close()
    await (await signed_in(server, tokens[0])).verdict(fresh_source())
    return tokens


def store_submissions(database: str, count: int) -> None:
    """Copies the one real submission and its judgement, over teams, problems, times and verdicts."""
    with closing(sqlite3.connect(database)) as store, store:
        teams = [row[0] for row in store.execute("SELECT id FROM accounts WHERE role = 'team'")]
        (start,) = store.execute("SELECT start_at FROM contests").fetchone()
        for number in range(2, count + 1):
            at = start + number * 3 * HOUR_MS // count
            store.execute(
                "INSERT INTO submissions (id, account_id, problem, submitted_at,"
                " contest_id, language, file_name, source)"
                " SELECT ?, ?, ?, ?, contest_id, language, file_name, source"
                " FROM submissions WHERE id = 1",
                (number, random.choice(teams), random.choice(PROBLEMS), at),
            )
            store.execute(
                "INSERT INTO judgements (submission_id, verdict, started_at, finished_at,"
                " score, result, package, worker, points, cpu_ms)"
                " SELECT ?, ?, ?, ?, score, result, package, worker, points, cpu_ms"
                " FROM judgements WHERE id = 1",
                (number, random.choice(["AC", "WA"]), at, at + 500),
            )


async def watch_board(server: Server, token: str, waits: list[float]) -> None:
    events, pages = await signed_in(server, token), await signed_in(server, token)
    await events.send("/events")
    while line := await events.reader.readline():
        if line.startswith((b"data: board", b"data: contest")):
            await asyncio.sleep(random.uniform(0, int(line.split()[2]) / 1000))
            began = time.perf_counter()
            await pages.fetch("/scoreboard")
            waits.append(since(began))
    raise RuntimeError("an event stream ended")


async def keep_submitting(server: Server, tokens: list[str]) -> None:
    while True:
        connection = await signed_in(server, random.choice(tokens))
        number, _ = await connection.verdict(fresh_source())
        await connection.fetch(f"/submissions/{number}")
        connection.writer.close()
        await asyncio.sleep(1)


async def load(server: Server, tokens: list[str], seconds: float) -> list[float]:
    waits: list[float] = []
    tasks = []
    for token in tokens:
        tasks.append(asyncio.create_task(watch_board(server, token, waits)))
        await asyncio.sleep(0.001)
    tasks.append(asyncio.create_task(keep_submitting(server, tokens)))
    failed, running = await asyncio.wait(tasks, timeout=seconds, return_when="FIRST_EXCEPTION")
    for task in running:
        task.cancel()
    for task in failed:
        task.result()
    return waits


async def idle_times(binary: str, folder: Path, server: Server, tokens: list[str]) -> list[float]:
    """The medians of `sprague judge` and of the server, taken in turns, once for each token."""
    local, served = [], []
    for token in tokens:
        (folder / "a.py").write_text(fresh_source())
        began = time.perf_counter()
        command = [binary, "judge", "nim", str(folder / "a.py"), "--format", "json"]
        judge = await asyncio.create_subprocess_exec(*command, stdout=subprocess.DEVNULL)
        if await judge.wait() != 0:
            raise RuntimeError("`sprague judge` did not accept the solution")
        local.append(since(began))
        connection = await signed_in(server, token)
        served.append((await connection.verdict(fresh_source()))[1])
        await asyncio.sleep(0.1)
    return [statistics.median(local), statistics.median(served)]


def peak_mib(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=os.path.abspath)
    parser.add_argument("--contestants", type=int, default=1000)
    parser.add_argument("--submissions", type=int, default=10_000)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--verdicts", type=int, default=15, help="how many to time when idle")
    args = parser.parse_args()
    random.seed(1)
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ.update(XDG_DATA_HOME=scratch, XDG_CACHE_HOME=scratch)
        os.environ.pop("SPRAGUE_DATABASE", None)
        start = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() - 3 * 3600))
        problems = ", ".join(f"{{id: {name}, path: nim}}" for name in PROBLEMS)
        contest = f"name: Load\nstart_time: {start}\nduration: 5:00:00\nproblems: [{problems}]\n"
        (folder / "contest.yaml").write_text(contest)
        with serving(args.binary, folder) as server:
            tokens = asyncio.run(enrol(server, args.contestants))
        timed = tokens[: args.verdicts]
        store_submissions(server.database, args.submissions)
        with serving(args.binary, folder) as server:
            local, served = asyncio.run(idle_times(args.binary, folder, server, timed))
            waits = asyncio.run(load(server, tokens, args.seconds))
            memory = peak_mib(server.pid)

    cuts = statistics.quantiles(waits, n=100, method="inclusive")
    print(f"{args.contestants} contestants, {args.submissions} submissions, {len(waits)} boards")
    print(f"scoreboard: median {cuts[49]:.1f} ms, slowest {max(waits):.1f} ms")
    print(f"verdict when idle: `sprague judge` {local:.0f} ms, the server {served:.0f} ms")
    targets = [
        ("scoreboard, 99th percentile", cuts[98], 100, "ms"),
        ("server's peak memory", memory, 200, "MiB"),
        ("verdict, over `sprague judge`", served - local, 100, "ms"),
    ]
    for name, value, limit, unit in targets:
        print(f"{name}: {value:.1f} {unit} ({'within' if value < limit else 'OVER'} {limit})")
    return 0 if all(value < limit for _, value, limit, _ in targets) else 1


if __name__ == "__main__":
    sys.exit(main())
