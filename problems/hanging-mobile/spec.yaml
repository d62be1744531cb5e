title: Hanging Mobile
tags: [trees, dp]
difficulty: 4
statement: |
  A mobile is made of $n$ beads, joined into one piece by $n - 1$ weightless threads. Bead $i$ weighs $w_i$.

  When you hang it from the ceiling by one bead, all the others dangle below. Each thread then carries a *load*: the
  weight of all the beads that would fall if it were cut. A bead's *tilt* is the largest load minus the smallest,
  among the threads that lead down from it. If no thread does, its tilt is 0.

  For each bead, find the sum of all $n$ tilts when the mobile hangs by that bead.

  ## Input

  The first line has $n$. The second has $w_1, \ldots, w_n$. Each of the next $n - 1$ lines has the two beads
  that a thread joins.

  ## Output

  Print $n$ numbers: the sum when the mobile hangs by bead $1, 2, \ldots, n$.
editorial: |
  Ask how much changes when the hook moves to a neighbouring bead.

  A bead's tilt depends only on which of its threads leads up, if any. Hang the mobile by bead 1, and find the weight
  $s_v$ of each subtree. The thread from a bead to its child $v$ carries $s_v$ one way, and the total weight less $s_v$
  the other way. Sort each bead's possible loads. Its tilt without any one of them then comes from the two smallest and the
  two largest, in constant time. Going through them all each time is too slow for a bead with many threads.

  Add up the tilts for bead 1. When the hook moves from a bead to its neighbour, only the thread between them turns
  over, so only those two tilts change. Each child's answer follows from its parent's.

  The cost is $O(n \log n)$, or $O(n)$ if you keep just those four loads. The sums need 64 bits.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(1, 4*10^4)
  w: list(n, int(1, 10^6))
  threads: tree(n)
samples:
  - input: |
      5
      4 1 7 2 3
      1 2
      2 3
      2 4
      4 5
    output: 2 3 1 12 3
    note: Hung by bead 4, its own threads carry 12 and 3, and those below bead 2 carry 4 and 7. The sum is $9 + 3$.
tests:
  - {random: 10, where: "n <= 12 and w <= 9"}
  - {random: 5, where: "100 <= n <= 300"}
  - {random: 5}
