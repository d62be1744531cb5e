title: Grundy Values
tags: [games, grundy, graphs]
difficulty: 3
statement: |
  A board has $n$ spots and $m$ arrows, each from one spot to another. No chain of arrows leads back
  to where it began. A token stands on one of the spots, and beside the board lies a heap of stones.

  Two players take turns. A move either slides the token along one arrow, or takes any number of
  stones, from one to all, out of the heap. A player who cannot move loses.

  For each spot there is exactly one size of heap, perhaps $0$, with which the player who moves
  **second** can force a win when the token starts there. That size is the spot's *Grundy value*.
  Find them all.

  ## Input

  The first line has $n$ and $m$. Each of the next $m$ lines has $u$ and $v$: an arrow leads from spot
  $u$ to spot $v$. Spots are numbered from 1, and no arrow is given twice.

  ## Output

  Print one line with the Grundy values of spots $1$ to $n$.
editorial: |
  Start with a spot that has no arrows, then one whose arrows all lead to such spots. Which heap loses beside
  each?

  A spot's value $g$ is the *mex* of the values that its arrows lead to: the least of $0, 1, 2, \ldots$
  that is not among them.

  Suppose that the heap has $g$ stones. If the first player cuts it to $h < g$, the second slides to a
  spot of value $h$. If the first slides, the new value is not $g$. If it is less, the second cuts the
  heap to match; if it is more, the second slides on to a spot of value $g$. The second player always
  has a reply, and so wins. This is the Sprague–Grundy theorem: such a game acts as one Nim heap.

  Work through the spots in reverse topological order. A spot with $d$ arrows has a value of at most
  $d$, so $d + 1$ flags find its mex, and the whole takes $O(n + m)$ time.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(1, 3*10^4), m: int(0, 3*10^4)
  arrows: graph(n, m, directed, acyclic, simple)
samples:
  - input: |
      5 5
      1 2
      2 3
      1 3
      4 1
      5 4
    output: 2 1 0 0 1
    note: With the token on spot 2 and one stone, there are two moves to make, and the second player gets the last.
tests:
  - {random: 5, where: "n <= 8"}
  - {random: 2, where: "n = 60 and m >= 1000"}
  - {name: every-arrow, random: 1, where: "n = 245 and m = 29890"}
  - {random: 2, where: "n = 2000 and m >= 10^4"}
  - {random: 6}
