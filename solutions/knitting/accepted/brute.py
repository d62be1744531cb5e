# Works step by step, and undoes the repeat that runs out of stitches.
STEPS = {"k": (1, 1), "i": (1, 2), "d": (2, 1)}


def stitchesAfter(stitches: int, pattern: str) -> int:
    left, right = stitches, 0
    while True:
        if_knitted_plain = left + right
        for step in pattern:
            uses, makes = STEPS[step]
            left -= uses
            right += makes
        if left < 0:
            return if_knitted_plain
