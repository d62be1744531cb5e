# Takes the pattern's length for the number of stitches that it uses.
def stitchesAfter(stitches: int, pattern: str) -> int:
    return stitches + stitches // len(pattern) * (pattern.count("i") - pattern.count("d"))
