title: Knitting
tags: [basics, strings, function]
difficulty: 1
statement: |
  To knit a row, you use up the stitches on the left needle and make new ones on the right.
  A *pattern* is a string of steps:

  | Step | Uses | Makes |
  |---|---|---|
  | `k`, knit | 1 | 1 |
  | `i`, increase | 1 | 2 |
  | `d`, decrease | 2 | 1 |

  You work the pattern again and again, but you never start it unless enough stitches are left
  to finish it. Each stitch that remains after that gets a plain `k`.

  Given the number of `stitches` on the left needle and the `pattern`, return how many stitches
  the right needle holds at the end of the row.
editorial: |
  Work out what one whole repeat of the pattern does to the number of stitches.

  The order of the steps does not matter, since the pattern is only ever worked whole. One pass
  over the string gives $u$, the stitches that it uses, and $m$, the stitches that it makes.

  With $s$ stitches, the pattern fits $s / u$ times, rounded down, and each time makes $m$. The
  remainder of that division is knitted one for one. The cost is the length of the pattern.
function: "stitchesAfter(stitches: int, pattern: string) -> int"
limits: {time: 1s, memory: 256MiB}
input: |
  stitches: int(1, 10^4)
  pattern: string(int(1, 100), "kid")
samples:
  - input: |
      11
      "kii"
    output: 17
    note: The pattern is worked three times, which uses 9 stitches and makes 15. The last two are knitted plain.
  - input: |
      4
      "ddk"
    output: 4
    note: The pattern needs 5 stitches, so it is never started.
tests:
  - {name: just-fits, input: "5\n\"ddk\"\n"}
  - {name: odd-one-left, input: "7\n\"d\"\n"}
  - {name: doubles, input: "10000\n\"i\"\n"}
  - {random: 6, where: "stitches <= 40 and len(pattern) <= 6"}
  - {random: 10}
