title: Quiet Queens
tags: [search, output-only]
difficulty: 3
statement: |
  One queen stands on an $n \times n$ board, in row $r$ and column $c$. Add $n - 1$ more, so that no two share a row, a column or a diagonal.
  Give the column of the queen in each row, from row 1 to row $n$. Every one of these boards has a solution.

  `sprague show quiet-queens --out boards` writes the inputs. Solve them in any way that you like, with as much time as you like.
editorial: |
  Backtracking row by row solves the two smallest boards, and hardly moves on the others.

  Solutions are plentiful, so there is no need to search in order. Start from any permutation that has the given queen: rows and
  columns are then right, and only diagonals clash.

  Keep the number of queens on each diagonal. Swap the columns of two random rows, and undo the swap if it adds clashes. Start again
  if that has led nowhere for long. This solves 300 rows in a moment.
output_only: true
input: |
  n: int(4, 300), r: int(1, n), c: int(1, n)
checker: {program: check.rs}
samples:
  - {input: 4 1 2, output: 2 4 1 3}
tests:
  - {name: chess, input: 8 1 1}
  - {name: draughts, input: 10 5 5}
  - {name: floor, input: 40 20 21}
  - {name: square, input: 120 120 120}
  - {name: field, input: 300 150 150}
scores: {wrong_answer/by-hand: 20}
