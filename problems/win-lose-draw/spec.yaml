title: Win, Lose or Draw
tags: [games, graphs]
difficulty: 4
statement: |
  A board has $n$ spots and $m$ arrows. Two players take turns to slide one token along an arrow, and
  a player who cannot move loses. The arrows may form cycles, so a game may go on for ever: that is
  a draw.

  Each player would rather win than draw, and rather draw than lose. A player who can force a win
  does so in as few moves as can be forced. A player who is bound to lose holds out as long as possible.

  For each spot, find how the game ends if the token starts there.

  ## Input

  The first line has $n$ and $m$. Each of the next $m$ lines has $u$ and $v$: an arrow leads from spot
  $u$ to spot $v$. Spots are numbered from 1. An arrow may lead from a spot to itself, and may be given
  more than once.

  ## Output

  Print a line for each spot, from $1$ to $n$. It is `draw`, or else `win` or `lose` for the player
  who starts, and then the number of moves that the two players make in all.
editorial: |
  Start from the spots whose outcome is plain, and not from the one that is asked about.

  A search forwards runs round the cycles, so work backwards from the end. Spots with no arrow out
  are lost in $0$ moves. Put them in a queue. Take each spot from the queue, and look at the undecided
  spots with an arrow to it:

  - If it is lost, they are won, in one move more.
  - If it is won, each has one arrow fewer to hope for. One that has none left is lost, in one move more.

  Newly decided spots join the queue, which therefore stays in order of length. So a won spot is
  decided by its quickest win, and a lost spot by its slowest loss.

  A spot that is never decided has no arrow to a lost spot, and has one to another undecided spot.
  Both players can keep to those for ever, so it is a draw. Each arrow is looked at once: $O(n + m)$.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(1, 3*10^4), m: int(0, 3*10^4)
  arrows: graph(n, m, directed)
samples:
  - input: |
      6 9
      1 2
      2 1
      2 3
      4 1
      4 4
      5 4
      5 1
      6 6
      6 2
    output: |
      lose 2
      win 1
      lose 0
      win 3
      win 3
      draw
    note: From spot 6, moving to spot 2 would lose, so each player takes the arrow from 6 to itself.
tests:
  - {name: loop, input: "1 1\n1 1"}
  - {name: repeated-arrow, input: "3 4\n1 2\n1 2\n2 3\n2 3"}
  - {name: quickest-and-slowest, input: "7 8\n1 2\n2 3\n3 4\n5 1\n5 3\n6 2\n6 4\n7 5"}
  - {random: 4, where: "n <= 10 and m <= 14"}
  - {random: 3, where: "n = 300 and 400 <= m and m <= 800"}
  # track.rs takes the numbers of spots and of arrows.
  - {generator: track.rs, args: ["25000", "30000"], count: 1}
  - {generator: track.rs, args: ["200", "300"], count: 2}
  - {random: 6}
