title: Corner the Queen
tags: [games, maths, number-theory, scored]
difficulty: 4
statement: |
  A queen stands on a huge chessboard, $x$ squares to the right of its bottom left corner and $y$
  squares above it. Two players take turns to move her towards that corner. A move goes any number
  $d \ge 1$ of squares, without leaving the board, in one of three directions:

  - left, to $(x - d, y)$;
  - down, to $(x, y - d)$;
  - diagonally, to $(x - d, y - d)$.

  A player who cannot move, because she is on $(0, 0)$, loses. This is Wythoff's game.

  It is your turn. For each direction, find how far you could move her and be sure of winning.
  No direction has more than one such distance.

  ## Input

  The first line has $t$, the number of games. Each of the next $t$ lines has $x$ and $y$.

  ## Output

  For each game, print a line with three distances: left, down and diagonally. Print `0` for a
  direction in which no move wins.
editorial: |
  Mark the lost squares of a small board by hand, and look along its rows, columns and diagonals.

  Each row, column and diagonal holds exactly one lost square. Going outwards, the lost square on the
  diagonal $y - x = k$ takes the first column $a_k$ that no earlier lost square or its mirror image
  uses: $(0, 0), (1, 2), (3, 5), (4, 7), (6, 10), \ldots$ A table of these solves the second group.

  In fact $a_k = \lfloor k\varphi \rfloor$, where $\varphi = (1 + \sqrt 5) / 2$. Then
  $a_k + k = \lfloor k\varphi^2 \rfloor$, and as $1/\varphi + 1/\varphi^2 = 1$, Beatty's theorem says
  that the two sequences hold each positive integer once, which is just what the rule asks.

  A double is too coarse for $10^{18}$. Use $a_k = \lfloor (k + \sqrt{5k^2}) / 2 \rfloor$ with an
  integer square root, and find the lost square of a row by trying the $k$ near $y/\varphi$ and
  $y/\varphi^2$. Or write $y$ greedily as a sum of the Fibonacci numbers $1, 2, 3, 5, \ldots$ If its
  smallest term is the first, third, fifth, … of those, move every term one place up to get the other
  coordinate, and otherwise one place down. A game takes $O(\log \max(x, y))$ time.
limits: {time: 1s, memory: 256MiB}
input: |
  t: int(1, 1000)
  repeat t:
    x, y: int(0, 10^18)
game:
  rules: rules.rs
  answers: {win: "{move left} {move down} {move diagonal}", loss: 0 0 0}
  input: "1\n{position}"
  positions: ["0..9 0..7"]
samples:
  - input: |
      4
      1 2
      2 2
      0 6
      7 5
    output: |
      0 0 0
      1 1 2
      0 6 0
      4 1 2
    note: From $(1, 2)$, every move lets your opponent reach the corner. From $(2, 2)$, go to $(1, 2)$, $(2, 1)$ or the corner.
groups:
  small: {points: 20, where: "x <= 30 and y <= 30"}
  medium: {points: 30, where: "x <= 10^5 and y <= 10^5", after: [small]}
  large: {points: 50, after: [medium]}
scores:
  memory_limit_exceeded/brute.py: 20
  run_time_error/table.py: 50
  wrong_answer/doubles.py: 50
tests:
  - {random: 5, group: small}
  - name: lost/medium
    group: medium
    input: |
      4
      61803 99999
      99999 61803
      46368 75025
      46369 75025
  - {random: 5, group: medium}
  # Ratios of Fibonacci numbers lie closest to the golden ratio, on alternate sides of it.
  - name: fibonacci
    group: large
    input: |
      6
      420196140727489673 679891637638612258
      259695496911122585 420196140727489673
      420196140727489672 679891637638612257
      259695496911122584 420196140727489672
      679891637638612258 679891637638612258
      1000000000000000000 679891637638612258
  - {random: 2, group: large, where: "x >= 8*10^17 and y >= 8*10^17"}
  - {random: 6, group: large}
