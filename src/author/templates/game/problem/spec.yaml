# yaml-language-server: $schema=../spec.schema.json
title: @title@
statement: |
  Two players take turns to take $1$, $3$ or $4$ stones from a heap. Whoever cannot move loses.

  A position is the number of stones in the heap, and a move is the number that you take.
limits: {time: 1s, memory: 256MiB}
# Solutions are bots. To have them say who wins, add `answers: {win: first, loss: second}`.
game: {rules: rules.@script@}
input: |
  stones: int(1, 1000)
samples:
  - input: 10
tests:
  - {input: 1}
  - {input: 20}
  - {input: 99}
  - {input: 1000}
