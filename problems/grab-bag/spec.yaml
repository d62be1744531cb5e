title: Grab Bag
tags: [games, maths]
difficulty: 3
statement: |
  Grab Bag is a game from Dennis Shasha's puzzle column in *Dr. Dobb's Journal*, March 2005. The
  rules below are a reconstruction: they give the published results, but may differ from the original.

  The numbers $1, 2, \ldots, n$ lie in a bag. Two players, A and B, take turns, and A moves first.
  Each has a collection of *seeds*, which starts empty.

  In a move, the player adds one integer seed to their own collection; repeats are allowed. They
  then *grab* every number still in the bag that equals the new seed plus some seed of their
  **opponent**. The first move of the game grabs nothing. Every later move must grab at least one number.

  There are two sets of rules for the seed $s$:

  - `standard`: $0 \le s \le n$. Only when no such seed grabs anything, the player must instead
    choose a seed with $-n \le s \le -1$ that does. The first seed of the game is never negative.
  - `signed`: $-n \le s \le n$. A player whose move leaves numbers in the bag, but no legal move for
    the opponent, has *blocked* the game. It ends there and that player loses, whatever the counts.

  When the bag is empty, the player who has grabbed more numbers wins. Equal counts are a draw.

  How does the game end, if both play as well as possible?

  ## Input

  One line with the integer $n$ and the rules, `standard` or `signed`.

  ## Output

  Print the winner, `A` or `B`, or `draw`.
editorial: |
  Let a program play out the small bags, and see whether the winner keeps changing.

  A search of the whole game settles the small bags, alike under both sets of rules: B wins with
  $n = 1$ and $3$, the game is drawn with $2$, $4$ and $6$, and A wins with $5$.

  From $n = 7$ on, A wins by leaving B no choice. Under the standard rules, A plays $n$, $n - 2$,
  $n - 5$, $n - 9$, and so on, in ever longer steps. Each time B has one legal seed, which grabs one
  number, while A grabs one, then two, then three. Under the signed rules A does the same upwards,
  from $1 - n$. A finishes as soon as one seed grabs all that is left.

  So the answer is a table of five exceptions, in $O(1)$ time. `grab-bag-duel` has you play this out.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(1, 10^9), rules: oneof("standard", "signed")
game:
  rules: rules.rs
  answers: {win: A, loss: B, draw: draw}
  positions: ["1..7 signed", "1..7 standard"]
samples:
  - input: 1 standard
    output: B
    note: Whichever seed A starts with, B grabs the only number.
  - input: 2 signed
    output: draw
  - input: 5 standard
    output: A
    note: |
      A starts with 5. B's only legal seed is 0, which grabs 5. A plays 3 and grabs 3, and B has
      to play 1, which grabs 4. Then A plays 1, grabs 1 and 2, and wins by three numbers to two.
tests:
  - {name: signed/1, input: 1 signed}
  - {name: standard/2, input: 2 standard}
  - {name: standard/3, input: 3 standard}
  - {name: signed/3, input: 3 signed}
  - {name: standard/4, input: 4 standard}
  - {name: signed/4, input: 4 signed}
  - {name: signed/5, input: 5 signed}
  - {name: standard/6, input: 6 standard}
  - {name: signed/6, input: 6 signed}
  - {name: standard/7, input: 7 standard}
  - {name: signed/7, input: 7 signed}
  - {name: standard/8, input: 8 standard}
  - {name: signed/8, input: 8 signed}
  - {name: standard/9, input: 9 standard}
  - {name: signed/9, input: 9 signed}
  - {name: standard/10, input: 10 standard}
  - {name: signed/10, input: 10 signed}
  - {name: standard/11, input: 11 standard}
  - {name: signed/11, input: 11 signed}
  - {name: standard/12, input: 12 standard}
  - {name: signed/12, input: 12 signed}
  - {name: largest/1, input: 999999999 standard}
  - {name: largest/2, input: 999999999 signed}
  - {name: largest/3, input: 1000000000 standard}
  - {name: largest/4, input: 1000000000 signed}
  - {random: 4, where: "13 <= n and n <= 100"}
  - {random: 4, where: "1000 <= n and n <= 9*10^8"}
