title: Rowing Boat
tags: [basics, maths]
difficulty: 1
statement: |
  A club of $n$ walkers comes to a river. On their bank lies one rowing boat with $c$ seats.
  Any of them can row, but the boat never crosses empty: someone has to bring it back for the others.

  What is the least number of crossings that puts the whole club on the far bank?
  Going over is one crossing, and coming back is another.

  ## Input

  One line with the integers $n$ and $c$.

  ## Output

  Print the least number of crossings.
editorial: |
  Ask how many walkers one trip there and back can gain.

  It is best to go over full and come back with one rower. Such a round trip takes two crossings,
  and leaves $c - 1$ more walkers on the far bank; no round trip leaves more. The last crossing
  has no way back, so it moves up to $c$.

  The round trips must therefore move $n - c$ walkers, or none if $n \le c$. That takes
  $(n - c) / (c - 1)$ of them, rounded up. Double this, and add one. To round $a / b$ up in
  integers, compute $(a + b - 1) / b$. The cost is $O(1)$, and a loop over the trips is quick enough too.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(1, 1000), c: int(2, 50)
samples:
  - input: 7 3
    output: 5
    note: Three go over and one comes back, twice. Then the last three go over.
  - input: 2 4
    output: 1
tests:
  - {name: just-fits, input: 6 6}
  - {name: one-too-many, input: 7 6}
  - {name: two-full-trips, input: 11 6}
  - {name: one-left-over, input: 12 6}
  - {name: alone, input: 1 50}
  - {name: most-crossings, input: 1000 2}
  - {random: 10}
