# Two scans are few enough only --where "n <= 11".


def runner_up(n, heavier):
    def heaviest(marrows):
        best, *rest = marrows
        for marrow in rest:
            if heavier(marrow, best):
                best = marrow
        return best

    winner = heaviest(range(n))
    return heaviest([marrow for marrow in range(n) if marrow != winner])
