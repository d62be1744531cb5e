title: Paper Round
tags: [heuristics, optimisation]
difficulty: 3
statement: |
  You deliver newspapers to $n$ houses in a town whose streets form a grid, so the way from $(x_1, y_1)$ to $(x_2, y_2)$
  is $|x_1 - x_2| + |y_1 - y_2|$ long. Visit every house once, and return to the first that you visited.

  Print the houses' numbers, from 1 to $n$, in the order of your visits. Any order is accepted, and its cost is the length of the round.
editorial: |
  Nobody knows a quick way to the shortest round, so start with a fair one and improve it. Always walking to the nearest new house is a start.

  Look at a drawing of that round. Where it crosses itself, reversing the part between the two crossing legs shortens it. Try
  every pair of legs until no reversal helps. This is called 2-opt, and it is what the answers do.

  To beat them, use the rest of your time: try random reversals, and keep a bad one now and then, ever more seldom. That is
  simulated annealing. `sprague judge paper-round old.py new.py` tells whether a change helped.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(3, 200)
  repeat n:
    x, y: int(0, 10^4)
checker: {program: check.rs}
objective: min
samples:
  - {input: "4\n0 0\n5 5\n5 0\n0 5\n", output: 1 3 2 4, note: This round costs 20.}
tests:
  - {name: town, generator: town.rs, count: 15}
  - {name: corners, input: "3\n0 0\n10000 10000\n0 10000\n"}
  - {random: 1, where: "n = 200"}
