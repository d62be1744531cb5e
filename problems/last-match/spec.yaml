title: The Last Match
tags: [games, maths]
difficulty: 1
statement: |
  A box holds $n$ matches. You and a friend take turns, and you start. A move takes out at least
  one match and at most $k$. Whoever takes the last match **loses**, and does the washing-up.

  Your friend never makes a mistake. How many matches must you take now, to be sure of winning?
  There is never more than one such number.

  ## Input

  The first line has $t$, the number of games. Each of the next $t$ lines has $n$ and $k$.

  ## Output

  For each game, print a line with the number of matches to take, or `0` if every move loses.
editorial: |
  List the won and the lost boxes for a small $k$, from one match upwards.

  Facing one match, you lose. Facing $2$ to $k + 1$, you can leave one. Facing $k + 2$, you lose
  again, and so on: the lost boxes are those where $n - 1$ is a multiple of $k + 1$.

  Two lost boxes differ by at least $k + 1$, so no move leads from one to another. From any other
  box, taking $(n - 1) \bmod (k + 1)$ matches leaves a lost one. That remainder is the answer, even
  when it is $0$. Each game takes $O(1)$ time, in 64-bit integers.
limits: {time: 1s, memory: 256MiB}
input: |
  t: int(1, 1000)
  repeat t:
    n, k: int(1, 10^18)
game:
  rules: rules.rs
  answers: {win: "{move}", loss: 0}
  input: "1\n{position}"
  positions: ["1..14 1..4"]
samples:
  - input: |
      4
      3 5
      5 3
      12 3
      1 7
    output: |
      2
      0
      3
      0
    note: In the first game, take two and leave the last. In the second, your friend makes any move of yours up to four.
tests:
  - {random: 3, where: "n <= 30 and k <= 8"}
  - name: largest
    input: |
      5
      1000000000000000000 1
      1000000000000000000 2
      1000000000000000000 999999999999999998
      1000000000000000000 999999999999999999
      1000000000000000000 1000000000000000000
  - {random: 3, where: "k <= 100"}
  - {random: 10}
