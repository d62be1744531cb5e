# Tries every seed, and every reply to it. Stress it with --where "n <= 7".
def legal(bag, theirs):
    def grabbing(least):
        return [s for s in range(least, n + 1) if not theirs or any(s + t in bag for t in theirs)]

    return grabbing(-n if rules == "signed" else 0) or grabbing(-n)


def result(bag, mine, theirs, lead):
    """1 if the player to move wins, 0 for a draw, and -1 for a loss."""
    if not bag:
        return (lead > 0) - (lead < 0)
    seeds = legal(bag, theirs)
    best = -1 if seeds else 1
    for seed in seeds:
        grabbed = bag & {seed + other for other in theirs}
        best = max(best, -result(bag - grabbed, theirs, mine | {seed}, -lead - len(grabbed)))
        if best == 1:
            break
    return best


size, rules = input().split()
n = int(size)
print({1: "A", 0: "draw", -1: "B"}[result(set(range(1, n + 1)), set(), set(), 0)])
