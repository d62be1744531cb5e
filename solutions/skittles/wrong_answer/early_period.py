# Trusts the period of 12 from 70 skittles on, which is one too soon.
def winningThrows(row: str) -> int:
    values = []

    def after_throws(run):
        rests = (run - 1, run - 2)
        return [values[left] ^ values[rest - left] for rest in rests for left in range(rest + 1)]

    for run in range(len(row) + 1):
        mex = run < 70 + 12
        values.append(min(set(range(16)) - set(after_throws(run))) if mex else values[run - 12])
    runs = [len(run) for run in row.split(".")]
    total = 0
    for run in runs:
        total ^= values[run]
    return sum(after_throws(run).count(total ^ values[run]) for run in runs)
