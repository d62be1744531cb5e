title: Moore's Duel
tags: [games, maths, interactive]
difficulty: 5
statement: |
  In E. H. Moore's version of Nim there are $n$ heaps, and heap $i$ starts with $a_i$ stones. A move
  chooses at least one heap and at most $k$, and takes stones from each of them: any number from one
  to all, and not necessarily the same for each. Whoever takes the last stone on the table wins.

  You play against the judge, and you choose who starts. Win.

  ## Interaction

  First read a line with $n$ and $k$, and a line with $a_1, \ldots, a_n$. Write `first` if you want to
  start, or `second` if the judge is to.

  Then take turns. To move, write a line with the sizes of all $n$ heaps after your move. The judge
  tells you its moves in the same way. Flush your output after each line, and exit once you have taken
  the last stone.

  The judge never lets a win slip, so it stops the game and rejects your program as soon as you can no
  longer force one. It makes at most 300 moves.
editorial: |
  With $k = 1$ this is Nim. Restate that rule as one about each binary digit.

  Write the heaps in binary, and count the ones in each column. The player to move loses exactly when
  every count is a multiple of $k + 1$. With $k = 1$ that is the rule of `many-heaps`.

  From such a position, look at the highest column that a move changes. There, ones only turn to
  zeros, and from $1$ to $k$ of them do, so that count is no longer a multiple.

  From any other position, mend the columns from the highest down. Call a heap *free* once one of its
  higher bits has been cleared: it is smaller than it was, whatever its lower bits become. Suppose that
  $f$ heaps are free, and that the ones of the other heaps in this column leave a remainder $r > 0$.
  If $r + f > k$, give ones to $k + 1 - r$ free heaps. If not, clear the bit in $r$ other heaps, which
  makes $r + f \le k$ free. All other free heaps get a zero.

  A move takes $O(n \log \max a_i)$ time.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(1, 10), k: int(1, n)
  a: list(n, int(1, 10^9))
checker: {interactor: play.rs}
samples:
  - input: |
      3 2
      1 3 1
    dialogue: |
      <3 2
      <1 3 1
      >first
      >1 1 1
      <1 1 0
      >0 0 0
    note: Three single stones are one too many for the judge to take.
  - input: |
      2 1
      2 2
    dialogue: |
      <2 1
      <2 2
      >second
      <1 2
      >1 1
      <1 0
      >0 0
tests:
  - {name: lost/four-equal, input: "4 3\n3 3 3 3"}
  - {name: lost-in-nim, input: "3 2\n1 2 3"}
  - {random: 3, where: "n = 4 and k <= 3 and a <= 4"}
  - {name: lost/hundreds, input: "4 2\n341 682 1023 1023"}
  - {name: lost/large, input: "6 2\n1000000000 1000000000 1000000000 123456789 123456789 123456789"}
  - {name: lost/all-but-one, random: 1, where: "n = 10 and k = 9 and a = 10^9"}
  - {random: 6, where: "n >= 7 and k <= 4 and a >= 1000"}
  - {random: 10}
