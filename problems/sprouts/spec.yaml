title: Brussels Sprouts
tags: [games, maths]
difficulty: 2
statement: |
  John Conway devised this pencil-and-paper game as a companion to Sprouts.

  It starts with $n$ crosses on a sheet of paper. Each cross has four *free ends*, the tips of its
  arms. Two players take turns, and player 1 moves first. A move has two steps:

  1. Join two free ends with a curve that crosses nothing already drawn, nor itself. The two ends
     may belong to the same cross. They are no longer free.
  2. Put a short stroke across the new curve. That makes one new free end on each side of it.

  A player who cannot move loses. Who wins, if both play as well as possible?

  ## Input

  One line with the integer $n$, the number of crosses.

  ## Output

  Print the winner: `player 1` or `player 2`. Letter case does not matter.
editorial: |
  Play a few games with one cross and with two, and count the moves.

  The players' choices do not matter: every game lasts $5n - 2$ moves, so player 1 wins when $n$ is odd.

  A move uses two free ends and makes two, so there are always $4n$. Every region of the sheet has at
  least one, since the move that made it left one there. When no move is left, no region has two,
  so there are $4n$ regions, and the drawing is in one piece.

  After $m$ moves, the crosses and strokes are $n + m$ vertices, and the halves of the curves are $2m$
  edges. Euler's formula says that $(n + m) - 2m + 4n = 2$, so $m = 5n - 2$. Only the parity of $n$ is
  needed, which takes $O(1)$ time. Read it as a 64-bit integer.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(1, 10^18)
game:
  rules: rules.rs
  answers: {win: player 1, loss: player 2}
  positions: ["1..4"]
samples:
  - input: 2
    output: player 2
    note: Player 2 makes the eighth move, and no two free ends can be joined after it.
  - input: 3
    output: player 1
tests:
  - {name: small/1, input: 1}
  - {name: small/4, input: 4}
  - {name: small/5, input: 5}
  - {name: small/6, input: 6}
  - {name: small/7, input: 7}
  - {name: small/8, input: 8}
  - {name: small/9, input: 9}
  - {name: small/10, input: 10}
  - {name: small/21, input: 21}
  # 5n leaves 32 bits, and then n does.
  - {name: past-32-bits/1, input: 429496731}
  - {name: past-32-bits/2, input: 429496732}
  - {name: past-32-bits/3, input: 2147483648}
  - {name: past-32-bits/4, input: 2147483649}
  - {name: past-32-bits/5, input: 4294967296}
  - {name: past-32-bits/6, input: 4294967297}
  # A double rounds 5n to an even number, and then n.
  - {name: past-53-bits/1, input: 1801439850948201}
  - {name: past-53-bits/2, input: 9007199254740993}
  - {name: past-53-bits/3, input: 123456789012345677}
  - {name: largest/1, input: 999999999999999998}
  - {name: largest/2, input: 999999999999999999}
  - {name: largest/3, input: 1000000000000000000}
  - {random: 4, where: "100 <= n and n <= 10^8"}
  - {random: 4, where: "10^10 <= n and n <= 9*10^17"}
