# Does not start a repeat that would use the very last stitch.
def stitchesAfter(stitches: int, pattern: str) -> int:
    repeats = (stitches - 1) // (len(pattern) + pattern.count("d"))
    return stitches + repeats * (pattern.count("i") - pattern.count("d"))
