# yaml-language-server: $schema=../spec.schema.json
title: @title@
statement: |
  Print the sum of $a$ and $b$.
limits: {time: 2s, memory: 256MiB}
# One line here is one line of input. Random tests, validation and the constraints come from it.
input: |
  a, b: int(0, 10^6)
reference: reference.@extension@
samples:
  - {input: 2 3, output: 5}
# Answers that are not given come from the reference.
tests:
  - {name: least, input: 0 0}
  - {name: greatest, input: 1000000 1000000}
  - {random: 10}
