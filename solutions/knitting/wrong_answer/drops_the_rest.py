# Forgets the stitches that are knitted plain.
def stitchesAfter(stitches: int, pattern: str) -> int:
    uses = len(pattern) + pattern.count("d")
    return stitches // uses * (len(pattern) + pattern.count("i"))
