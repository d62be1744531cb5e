title: Many Heaps
tags: [games, maths, checker]
difficulty: 2
statement: |
  This is Nim in full. There are $n$ heaps in a row, and heap $i$ has $a_i$ stones. Two players take
  turns. A move chooses one heap and takes any number of stones from it, from one to all.
  Whoever takes the last stone on the table wins.

  It is your turn. Find a move after which you can win whatever your opponent does.

  ## Input

  The first line has $n$. The second has $a_1, \ldots, a_n$.

  ## Output

  Print the number of a heap, counting from 1, and how many stones you take from it. If several
  moves win, print any of them. If none does, print `lose`.
editorial: |
  Find the lost positions with two heaps, then with three small ones, and write them in binary.

  Let $x$ be the exclusive or of all the heaps, their *nim-sum*. The player to move loses exactly
  when $x = 0$.

  The empty table has $x = 0$. A move changes one heap, so from $x = 0$ it always leads to
  $x \ne 0$. If $x \ne 0$, some heap $a_i$ has the highest bit of $x$. Then $a_i \oplus x < a_i$, and
  cutting that heap down to $a_i \oplus x$ makes the nim-sum $0$. It need not be the largest heap.

  One pass finds $x$ and another finds the heap, in $O(n)$ time.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(1, 10^5)
  a: list(n, int(1, 10^18))
checker: {program: check.rs}
game:
  rules: rules.rs
  answers: {win: "{move}", loss: lose}
  input: "3\n{position}"
  positions: ["1..3 1..4 1..5"]
samples:
  - input: |
      3
      3 4 5
    output: 1 2
    note: This leaves 1, 4 and 5. No other move wins.
  - input: |
      2
      6 6
    output: lose
    note: Your opponent copies each of your moves on the other heap.
  - input: |
      3
      2 3 2
    output: 2 3
    note: The moves `1 1` and `3 1` win too.
tests:
  - {name: one-two-three, input: "3\n1 2 3"}
  - {name: last-heap, input: "3\n4 4 1"}
  - {random: 4, where: "n <= 4 and a <= 6"}
  - {name: not-the-largest, input: "5\n900 700 300 450 1000"}
  - {name: high-bits-only, input: "2\n4294967297 1"}
  - {name: low-bit-only, input: "2\n999999999999999998 999999999999999999"}
  - {name: large-lost, input: "3\n1000000000000000000 999999999999999999 524287"}
  - {name: many-lost, random: 1, where: "n >= 9*10^4 and 4 <= a and a <= 15", answer: lose}
  - {random: 3, where: "n <= 100"}
  - {random: 6}
