title: Misère Nim
tags: [games, maths]
difficulty: 3
statement: |
  There are $n$ heaps, and heap $i$ has $a_i$ stones. Two players take turns. A move takes any number
  of stones, from one to all, out of one heap. This time, whoever takes the last stone on the
  table **loses**.

  It is your turn, and your opponent never makes a mistake. For each heap, find how many stones you
  could take from it and be sure of winning. No heap has more than one such number.

  ## Input

  The first line has $t$, the number of games. Each game has a line with $n$, and a line with
  $a_1, \ldots, a_n$.

  ## Output

  For each game, print a line of $n$ numbers: for each heap, the stones to take from it, or `0` if
  every move in that heap loses.
editorial: |
  Compare small positions with those of ordinary Nim. Very few of them differ.

  If no heap has more than one stone, all moves are alike, and the player to move loses when the
  number of stones is odd. Otherwise the player to move loses when the nim-sum is $0$, as in
  `many-heaps`.

  To see why, call a heap *big* if it has two stones or more. With one big heap, the nim-sum is not
  $0$, and the mover wins by cutting that heap to $0$ or $1$ so as to leave an odd number of stones.
  With more big heaps, a move leaves at least one, so the usual argument holds unchanged.

  Now let $x$ be the nim-sum of the heaps other than $i$. If one of those is big, heap $i$ must
  become $x$. If none is, it must become $1 - x$. That is a move if it is less than $a_i$. The whole
  nim-sum and the number of big heaps give all this in $O(n)$ time.
limits: {time: 1s, memory: 256MiB}
input: |
  t: int(1, 5000)
  repeat t:
    n: int(1, 5*10^4)
    a: list(n, int(1, 10^9))
  require sum(n) <= 5*10^4
game:
  rules: rules.rs
  answers: {win: "{move 1} {move 2} {move 3}", loss: 0 0 0}
  input: "1\n3\n{position}"
  positions: ["1..3 1..4 1..5"]
samples:
  - input: |
      4
      2
      1 1
      3
      1 5 1
      2
      2 2
      3
      2 3 2
    output: |
      1 1
      0 4 0
      0 0
      1 3 1
    note: In the second game, leave three single stones. Your opponent gets the first and the last of them.
tests:
  - {name: one-heap, input: "3\n1\n1\n1\n2\n1\n3"}
  - {random: 3, where: "t <= 300 and n <= 4 and a <= 4"}
  - {name: five-heaps, input: "1\n5\n900 700 300 450 1000"}
  - {name: one-big-heap, input: "3\n1\n1000000000\n2\n1 1000000000\n3\n1 1 1000000000"}
  - {name: large-lost, input: "1\n3\n1000000000 999999999 1023"}
  - {random: 3, where: "t <= 500 and n <= 8 and a <= 2"}
  - {random: 2, where: "a = 1"}
  - {random: 8}
