# Tries every throw, and every reply to it. Stress it with --where "len(row) <= 13".
from functools import lru_cache


def after_throws(row):
    for at in range(len(row)):
        for hit in ("I", "II"):
            if row.startswith(hit, at):
                yield row[:at] + "." * len(hit) + row[at + len(hit) :]


@lru_cache(10**5)
def wins(row):
    return any(not wins(after) for after in after_throws(row))


def winningThrows(row: str) -> int:
    return sum(not wins(after) for after in after_throws(row))
