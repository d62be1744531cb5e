title: Grab Bag Referee
tags: [games, scored]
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

  You are the referee. Given the seeds that were played, check the game and score it.

  ## Input

  The first line has the integer $n$ and the rules, `standard` or `signed`. The second has $m$, the
  number of moves. The third has the $m$ seeds in the order of play: A's, B's, A's, and so on.

  ## Output

  If some move is illegal, print `illegal` and the number of the first such move, counting from 1.
  A move after the end of the game is illegal.

  Otherwise print how many numbers A has grabbed, how many B has, and the outcome: `A` or `B` for
  the winner, `draw`, or `unfinished` if the game has not ended. A blocked game has ended.
editorial: |
  A seed grabs only with one of the opponent's seeds, and there are far fewer of those than numbers.

  Replay the game, with the bag and each player's seeds. A move looks at each of the opponent's seeds
  once, to see what it grabs.

  The hard part is to ask whether *any* seed from $l$ to $r$ would grab. That decides if a negative seed
  is allowed, and if the game is blocked. Trying every seed takes $O(nm)$ time at each move. Instead,
  for each seed $t$ of the opponent, ask whether the bag has a number from $l + t$ to $r + t$. An ordered
  set answers that, and so does a bit set.

  With an ordered set, the whole takes $O(m^2 \log n)$ time. Mind the order of the outcomes: an empty bag
  is scored by the counts, and only a bag with numbers in it can be blocked.
limits: {time: 2s, memory: 256MiB}
input: |
  n: int(1, 2000), rules: oneof("standard", "signed")
  m: int(1, 4000)
  seeds: list(m, int(-10^9, 10^9))
samples:
  - input: |
      5 standard
      5
      5 0 3 1 1
    output: 3 2 A
    note: B grabs 5, A grabs 3, B grabs 4, and A grabs 1 and 2.
  - input: |
      11 standard
      9
      11 0 9 1 6 2 2 3 0
    output: 7 4 A
  - input: |
      5 signed
      5
      -4 5 -2 4 0
    output: 3 2 A
groups:
  small: {points: 40, where: "n <= 30"}
  large: {points: 60, after: [small]}
tests:
  - {name: one-move, group: small, input: "1 standard\n1\n0"}
  - {name: b-wins, group: small, input: "1 standard\n2\n1 0"}
  - {name: draw, group: small, input: "2 standard\n3\n2 0 1"}
  - {name: first-negative, group: small, input: "4 standard\n2\n-1 2"}
  - {name: first-too-high, group: small, input: "4 standard\n1\n5"}
  - {name: first-too-low, group: small, input: "4 signed\n2\n-5 4"}
  - {name: first-huge, group: small, input: "7 signed\n2\n1000000000 -1000000000"}
  - {name: later-huge, group: small, input: "7 signed\n2\n3 -1000000000"}
  - {name: grabs-nothing, group: small, input: "5 standard\n2\n5 1"}
  - {name: grabs-zero, group: small, input: "5 signed\n2\n2 -2"}
  - {name: grabs-again, group: small, input: "5 standard\n3\n2 1 2"}
  - {name: own-seed, group: small, input: "9 standard\n3\n1 8 4"}
  - {name: repeated-seed, group: small, input: "6 standard\n4\n1 2 2 2"}
  - {name: negative-needed, group: small, input: "3 standard\n4\n0 3 -1 2"}
  - {name: negative-too-soon, group: small, input: "5 standard\n2\n3 -1"}
  - {name: negative-while-zero-grabs, group: small, input: "5 standard\n2\n5 -1"}
  - {name: negative-grabs-nothing, group: small, input: "4 standard\n3\n0 4 -4"}
  - {name: too-high-but-grabs, group: small, input: "5 signed\n2\n-2 6"}
  - {name: too-high-after-negative, group: small, input: "4 standard\n4\n0 4 -3 5"}
  - {name: blocked-at-once, group: small, input: "3 signed\n1\n-3"}
  - {name: blocked-by-leader, group: small, input: "5 signed\n2\n5 -4"}
  - {name: blocked-level, group: small, input: "5 signed\n3\n-4 5 -3"}
  - {name: nearly-blocked, group: small, input: "5 signed\n2\n5 -3"}
  - {name: only-negative-left, group: small, input: "9 standard\n2\n0 9"}
  - {name: older-seed-forbids-negative, group: small, input: "8 standard\n4\n5 0 8 -6"}
  - {name: older-seed-unblocks, group: small, input: "8 signed\n3\n-1 8 -7"}
  - {name: newer-seed-unblocks, group: small, input: "5 signed\n3\n-4 5 0"}
  - {name: move-after-block, group: small, input: "5 signed\n3\n5 -4 5"}
  - {name: move-after-end, group: small, input: "5 standard\n6\n5 0 3 1 1 0"}
  - {name: two-illegal, group: small, input: "5 standard\n5\n5 0 0 9 1"}
  - {name: leader-unfinished, group: small, input: "11 standard\n8\n11 0 9 1 6 2 2 3"}
  - {name: blocked-large, group: large, input: "2000 signed\n4\n2000 -1998 1999 -1997"}
  # games.rs takes n, the rules, a style of play and an ending.
  - {generator: games.rs, args: ["12", standard, random, whole], count: 4, group: small}
  - {generator: games.rs, args: ["12", signed, random, whole], count: 4, group: small}
  - {generator: games.rs, args: ["30", standard, random, cut], count: 2, group: small}
  - {generator: games.rs, args: ["30", standard, random, negative], count: 2, group: small}
  - {generator: games.rs, args: ["30", signed, random, idle], count: 2, group: small}
  - {generator: games.rs, args: ["29", standard, slow, whole], count: 1, group: small}
  - {generator: games.rs, args: ["2000", standard, random, whole], count: 2, group: large}
  - {generator: games.rs, args: ["1999", signed, random, whole], count: 2, group: large}
  - {generator: games.rs, args: ["2000", standard, slow, whole], count: 1, group: large}
  - {generator: games.rs, args: ["1999", signed, slow, whole], count: 1, group: large}
  - {generator: games.rs, args: ["2000", signed, slow, cut], count: 1, group: large}
  - {generator: games.rs, args: ["2000", standard, slow, negative], count: 1, group: large}
  - {generator: games.rs, args: ["2000", standard, slow, idle], count: 1, group: large}
  - {generator: games.rs, args: ["2000", signed, random, high], count: 1, group: large}
  - {generator: games.rs, args: ["2000", standard, slow, extra], count: 1, group: large}
