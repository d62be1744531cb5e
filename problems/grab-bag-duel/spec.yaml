title: Grab Bag Duel
tags: [games, interactive]
difficulty: 4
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

  You are A, and the judge is B. In every game that you are given, A can force a win. Do so.

  ## Interaction

  First read a line with the integer $n$ and the rules, `standard` or `signed`. Then write your seed
  on a line, read B's seed from a line, and so on until a move by either player ends the game.
  Nothing is sent after that move, and your program must exit.

  Flush your output after each seed. You are accepted if all your moves are legal and you win.
  B plays perfectly for $n \le 8$, and looks some moves ahead for larger $n$.
editorial: |
  Look for an opening that leaves B only one legal seed.

  Leave B no choice. Under the standard rules, open with $n$: B must play $0$, which grabs $n$. Play
  $n - 2$, which grabs $n - 2$. Now the only seed from $0$ up that grabs anything is $1$, and it grabs
  only $n - 1$. Go on with $n - 5$, $n - 9$, and so on, each step one longer than the last.

  B's seeds are then $0, 1, 2, \ldots$, so your next seed grabs a run that is one longer each time, and
  leaves a gap of one number above it. That gap is all that B can reach. Under the signed rules, do the
  same upwards: $1 - n$, $3 - n$, $6 - n$, and so on.

  At the end the pattern overshoots the bag. So before each move, look for a seed that grabs all that is
  left, and play it if there is one. The game has $O(\sqrt n)$ moves, and that search takes
  $O(n \sqrt n)$ time for each.
limits: {time: 2s, memory: 256MiB}
input: |
  n: int(5, 100), rules: oneof("standard", "signed")
  require n != 6
checker: {interactor: play.rs}
samples:
  - input: 5 standard
    dialogue: |
      <5 standard
      >5
      <0
      >3
      <1
      >1
    note: B grabs 5, A grabs 3, B grabs 4, and A grabs 1 and 2.
  - input: 5 signed
    dialogue: |
      <5 signed
      >-4
      <5
      >-2
      <4
      >0
    note: B grabs 1, A grabs 3, B grabs 2, and A grabs 4 and 5.
tests:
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
  - {name: standard/14, input: 14 standard}
  - {name: signed/14, input: 14 signed}
  - {name: standard/15, input: 15 standard}
  - {name: signed/15, input: 15 signed}
  - {name: standard/20, input: 20 standard}
  - {name: signed/20, input: 20 signed}
  - {name: standard/33, input: 33 standard}
  - {name: signed/33, input: 33 signed}
  - {name: standard/64, input: 64 standard}
  - {name: signed/64, input: 64 signed}
  - {name: standard/65, input: 65 standard}
  - {name: signed/65, input: 65 signed}
  - {name: standard/90, input: 90 standard}
  - {name: signed/90, input: 90 signed}
  - {name: standard/99, input: 99 standard}
  - {name: signed/99, input: 99 signed}
  - {name: standard/100, input: 100 standard}
  - {name: signed/100, input: 100 signed}
