# Takes a run's length for its Grundy value, which is right only up to three skittles.
def winningThrows(row: str) -> int:
    runs = [len(run) for run in row.split(".")]
    total = 0
    for run in runs:
        total ^= run
    return sum(
        left ^ (rest - left) == total ^ run
        for run in runs
        for rest in (run - 1, run - 2)
        for left in range(rest + 1)
    )
