title: Staircase
tags: [games, maths]
difficulty: 3
statement: |
  A staircase has $n$ steps, numbered from 1 at the bottom. On step $i$ lie $a_i$ marbles.

  Two players take turns. A move chooses a step and rolls any number of its marbles, from one to all,
  down to the step just below. Marbles that leave step 1 roll away across the floor, and are out of
  the game. A player who cannot move loses.

  It is your turn. How many moves leave you sure of winning? Two moves differ if they choose different
  steps, or roll different numbers of marbles.

  ## Input

  The first line has $t$, the number of games. Each game has a line with $n$, and a line with
  $a_1, \ldots, a_n$.

  ## Output

  For each game, print a line with the number of winning moves.
editorial: |
  Some moves can always be answered by rolling the same marbles on. Ask which steps that leaves.

  Only the odd steps count: the player to move loses exactly when $x = a_1 \oplus a_3 \oplus \cdots$
  is $0$. Every move changes just one odd step, so from $x = 0$ it leads to $x \ne 0$. From $x \ne 0$,
  the winning move of Nim (see `many-heaps`) is there to be made, by rolling marbles off an odd step.

  So a move wins if it turns some odd step's $a_i$ into $a_i \oplus x$. If that is smaller, roll the
  difference down. If it is larger, the difference must come from step $i + 1$, which needs to exist
  and to have enough. These moves are easy to forget. Each odd step gives at most one winning move, and
  counting them takes $O(n)$ time.
limits: {time: 1s, memory: 256MiB}
input: |
  t: int(1, 5000)
  repeat t:
    n: int(1, 10^5)
    a: list(n, int(0, 10^9))
  require sum(n) <= 10^5
game:
  rules: rules.rs
  answers: {win: "{count}", loss: 0}
  input: "1\n4\n{position}"
  positions: ["0..2 0..2 0..3 0..2"]
samples:
  - input: |
      3
      2
      0 4
      3
      2 1 3
      4
      1 0 2 5
    output: |
      0
      2
      1
    note: |
      In the first game, your opponent rolls on whatever you roll down. In the second, roll one
      marble from step 2 or from step 3.
tests:
  - {random: 3, where: "t <= 200 and n <= 4 and a <= 3"}
  - {name: five-steps, input: "1\n5\n900 700 300 450 1000"}
  - {name: just-enough, input: "2\n3\n0 1000000000 1000000000\n3\n0 999999999 1000000000"}
  - {name: large-lost, input: "1\n5\n1000000000 7 999999999 1000000000 1023"}
  - {random: 3, where: "t <= 500 and n <= 12 and a <= 15"}
  - {random: 8}
