def runner_up(n, heavier):
    def play(low, high):
        """The winner among these marrows, and those that it beat."""
        if high - low == 1:
            return low, []
        middle = (low + high) // 2
        one, other = play(low, middle), play(middle, high)
        if heavier(other[0], one[0]):
            one, other = other, one
        return one[0], one[1] + [other[0]]

    best, *rest = play(0, n)[1]
    for marrow in rest:
        if heavier(marrow, best):
            best = marrow
    return best
