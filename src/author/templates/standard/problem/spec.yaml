# yaml-language-server: $schema=../spec.schema.json
title: @title@
statement: |
  Print the sum of the $n$ numbers $a_1, \ldots, a_n$.
limits: {time: 1s, memory: 256MiB}
# One line here is one line of input. Random tests, validation and the constraints come from it.
input: |
  n: int(1, 10^5)
  a: list(n, int(-10^9, 10^9))
reference: reference.@extension@
samples:
  - input: |
      3
      2 -1 4
    output: 5
# Answers that are not given come from the reference.
tests:
  - {name: single, input: "1\n-7"}
  - {random: 10}
