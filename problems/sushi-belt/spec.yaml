title: Sushi Belt
tags: [games, bots]
difficulty: 3
statement: |
  Two diners sit by a belt that carries plates of sushi round and round. Each plate is worth from
  $1$ to $9$ points. The diners take turns, and each turn takes one plate.

  A diner can reach only the first few plates. The ones that they let pass go round to the end of the
  belt, in the same order. And there is a price for greed: the points on the plate that you take are
  the number of plates that **your opponent** can reach next.

  When the belt is empty, whoever has more points wins. Equal points are a draw.

  ## Positions and moves

  A position is your lead, which is your points less your opponent's; then how many plates you can
  reach; then the plates, from the nearest on. A move is the place of the plate that you take, from $1$.

  In `0 3 4 9 2 7`, you can take the 4, the 9 or the 2. The move `2` takes the 9, and your opponent
  then faces `-9 9 2 7 4`.

  You play `greedy`, which takes the best plate that it can reach, and `careful`, which also
  weighs the best plate that you could take next.
editorial: |
  Play a few games with `sprague play sushi-belt`, and see what a plate worth $1$ does to the opponent.

  There are too many orders of the belt to solve the game, but a look of a few moves ahead is enough.
  Let the value of a position be the most that the mover can gain on the opponent in the next $d$ moves:
  the best, over the plates in reach, of that plate less the value of what follows with $d - 1$.

  A move has about five choices, so $d = 6$ is some $15000$ positions. Alpha-beta pruning, with the
  best plates tried first, cuts that to a few hundred. Keep $d$ even, or your last plate looks free.
limits: {time: 2s, memory: 256MiB}
input: |
  lead: int(0, 0), reach: int(1, 9), plates: list(60, int(1, 9))
game: {rules: rules.rs, opponents: [greedy.rs, careful.rs]}
samples:
  - input: 0 3 6 3 7 1 2 9 2 6 1 9 4 1 2 7 7 2 4 2 9 7 1 2 4 1 7 1 4 1 9 3 5 7 3 9 2 5 9 3 2 4 6 2 9 2 1 4 8 9 7 6 8 8 6 5 4 3 4 2 5 9
tests:
  - input: 0 1 8 6 8 5 2 2 9 7 3 6 3 8 7 1 2 9 6 6 6 8 8 2 2 5 8 2 1 5 8 5 7 6 1 8 6 3 2 8 1 4 5 3 4 7 7 8 2 3 8 7 9 5 3 7 9 5 7 6 7 4
  - input: 0 2 3 2 3 3 4 4 1 8 3 5 5 1 3 7 9 6 6 3 9 1 8 9 7 7 7 7 2 8 7 1 4 2 4 8 3 2 6 1 2 1 3 9 2 6 1 2 4 7 3 5 6 6 8 2 2 8 8 8 8 5
  - input: 0 5 2 3 2 6 5 8 3 9 1 4 9 6 3 9 1 9 5 2 5 9 6 3 6 4 9 9 9 6 4 4 4 7 4 4 9 8 6 1 1 5 8 5 4 6 8 6 6 2 4 2 4 8 4 6 4 8 1 8 6 2
  - input: 0 7 2 7 4 8 3 7 6 2 7 8 7 2 3 3 3 1 3 8 3 8 6 3 9 9 3 1 1 2 9 3 7 4 4 1 5 4 5 9 4 6 5 9 7 3 1 6 8 9 7 9 3 9 3 9 9 1 8 3 1 3
  - input: 0 9 3 3 8 2 9 1 6 9 9 9 8 2 9 1 4 4 5 1 2 9 8 9 1 2 8 6 9 9 4 5 8 9 9 8 9 4 9 5 9 4 8 3 7 2 7 8 6 2 4 7 2 4 5 2 3 6 3 5 3 8
