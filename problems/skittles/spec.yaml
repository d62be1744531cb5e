title: Skittles
tags: [games, grundy, dp, function]
difficulty: 4
statement: |
  Skittles stand in a row, and some have already fallen. In the string `row`, an `I` is a skittle
  that stands, and a `.` is an empty place.

  Two players take turns to throw a ball, and neither ever misses. A throw knocks down one skittle,
  or two that stand next to each other with no empty place between them. A player who has nothing
  left to knock down loses. The game is known as Kayles.

  It is your turn. Return the number of throws after which you can win whatever your opponent does.
  Two throws differ unless they knock down the very same skittles.
editorial: |
  See what is left after a throw into the middle of the row.

  No throw reaches across an empty place, so each unbroken run of skittles is a game of its own, and
  the row is their *sum*. Each game acts as a Nim heap of its Grundy value (see `grundy-values`), so
  the row is lost exactly when the exclusive or $x$ of its runs' values is $0$.

  A throw turns a run of $n$ into runs of $l$ and $r$, perhaps empty, where $l + r$ is $n - 1$ or
  $n - 2$. So $g(n)$ is the mex of $g(l) \oplus g(r)$ over those pairs, and the throw wins if
  $g(l) \oplus g(r) = x \oplus g(n)$. Unlike a move in Nim, it may raise the run's value.

  The table takes $O(n^2)$ time, and trying every throw $O(n)$. Print the table, and you will see that
  from $n = 71$ on it repeats every 12 entries.
function: "winningThrows(row: string) -> int"
limits: {time: 1s, memory: 256MiB}
input: |
  row: string(int(1, 1000), "I.")
game:
  rules: rules.rs
  answers: {win: "{count}", loss: 0}
  input: '"{position}"'
  positions: [., I, II, III, I.I, II.II, I.II.III, IIII.IIII.I, .IIII.I.II, IIIIII.II, IIIIIII.IIIII, IIIIIIIIIII]
samples:
  - input: '"III"'
    output: 1
    note: Knock down the middle one. Your opponent gets one of the others, and you the last.
  - input: '"II.II"'
    output: 0
    note: Your opponent copies each of your throws on the other side.
  - input: '".IIII.I.II"'
    output: 5
tests:
  - {name: none, input: '"."'}
  - {name: one, input: '"I"'}
  - {name: two, input: '"II"'}
  - {random: 4, where: "5 <= len(row) and len(row) <= 12"}
  - {name: seventy, random: 1, where: 'len(row) = 70 and count(row, ".") = 0'}
  - {name: full, random: 1, where: 'len(row) = 1000 and count(row, ".") = 0'}
  - {random: 5, where: 'len(row) >= 100 and count(row, ".") = 1'}
  - {random: 5, where: 'len(row) >= 500 and count(row, ".") = 12'}
  - {random: 6}
