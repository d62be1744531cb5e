title: A Row of Cards
tags: [games, dp]
difficulty: 3
statement: |
  A row of $n$ cards lies face up. Card $i$ is worth $a_i$ points, which may be negative.

  You and an opponent take turns, and you start. A move chooses an end of the row, and takes one card
  or two from that end. Nobody may pass, and the game ends when no card is left.

  Your *lead* is the points on your cards minus the points on your opponent's. You want it as high as
  possible, and your opponent wants it as low. What will it be?

  ## Input

  The first line has $n$. The second has $a_1, \ldots, a_n$, from left to right.

  ## Output

  Print your lead at the end, if both play as well as possible.
editorial: |
  Ask what a position looks like after any number of moves, and how many positions there are.

  What is left is always a stretch of the row, and the points already taken do not change what is best
  from there. Let $d(l, r)$ be the lead that the player to move gains from cards $l$ to $r$, and $0$
  for no cards.

  After a move the players change places, so the move is worth its cards **minus** $d$ of what it
  leaves. Then $d(l, r)$ is the best of at most four moves. This is minimax, with one formula for both
  players.

  Fill in the stretches from short to long, in $O(n^2)$ time. Only the last two lengths need to be
  kept. A lead can pass 32 bits.
limits: {time: 2s, memory: 256MiB}
input: |
  n: int(1, 1000)
  a: list(n, int(-10^9, 10^9))
samples:
  - input: |
      5
      1 2 9 2 1
    output: -7
    note: Take 1 and 2 from one end. Your opponent takes 9 and 2, and you the last card.
  - input: |
      3
      4 -6 -1
    output: -1
    note: Take 4. Your opponent takes $-1$, and leaves you $-6$.
tests:
  - {name: one-card, input: "1\n-5"}
  - {name: two-cards, input: "2\n-3 -4"}
  - {random: 4, where: "3 <= n and n <= 8 and -9 <= a and a <= 9"}
  - {name: past-32-bits, input: "5\n1000000000 1000000000 -1000000000 -1000000000 -1000000000"}
  - {random: 3, where: "60 <= n and n <= 200"}
  - {random: 6}
