# Each repeat gains a stitch for an increase, and loses one for a decrease.
def stitchesAfter(stitches: int, pattern: str) -> int:
    width = sum(2 if step == "d" else 1 for step in pattern)
    return stitches + stitches // width * (pattern.count("i") - pattern.count("d"))
