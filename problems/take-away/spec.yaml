title: Take Away
tags: [games, dp]
difficulty: 2
statement: |
  Before they play, two players write $k$ different numbers on a card. Then they take turns at a
  heap of stones. A move picks any number on the card, and takes exactly that many stones away.
  A number may be picked again and again, but never when the heap has too few stones.

  A player who cannot move loses, even if some stones are left.

  They play $q$ games with the same card. Who wins each, if both play as well as possible?

  ## Input

  The first line has $k$ and $q$. The second has the $k$ numbers on the card, in any order.
  The third has $q$ numbers: the stones in the heap at the start of each game.

  ## Output

  For each game, print a line with `first` if the player who starts wins, or else `second`.
editorial: |
  Decide the smallest heaps first, and ask how they decide the next.

  Call a heap *won* if the player to move can force a win, and *lost* otherwise. A heap is won
  exactly when some move leaves a lost heap. So a heap with no move is lost.

  Every move makes the heap smaller, so fill in a table from $0$ stones upwards: each entry needs
  only entries that are already there. One table serves all the games. With heaps of up to $H$
  stones, that takes $O(Hk + q)$ time.
limits: {time: 1s, memory: 256MiB}
input: |
  k: int(1, 20), q: int(1, 10^4)
  card: list(k, int(1, 1000), distinct)
  heaps: list(q, int(0, 10^5))
game:
  rules: rules.rs
  answers: {win: first, loss: second}
  input: "3 1\n{position}"
  positions: ["7 2 4 0..30", "1 3 4 0..20"]
samples:
  - input: |
      2 5
      5 2
      1 2 4 6 7
    output: |
      second
      first
      second
      first
      second
    note: From 6, take 5 or 2. From 7, whichever number the first player picks, the second picks the other.
tests:
  - {random: 4, where: "k <= 4 and card <= 8 and q <= 30 and heaps <= 20"}
  - {name: one-three-four, input: "3 4\n1 3 4\n700 701 702 703"}
  - {name: ends, input: "2 6\n1000 1\n0 999 1000 1001 99999 100000"}
  - {random: 3, where: "card <= 30 and q <= 1000"}
  - {random: 10}
