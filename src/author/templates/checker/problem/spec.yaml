# yaml-language-server: $schema=../spec.schema.json
title: @title@
statement: |
  Print any two positive integers whose sum is $n$.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(2, 10^9)
# Many outputs are right, so a program decides.
checker: {program: check.@script@}
reference: reference.@extension@
samples:
  - {input: 7, output: 3 4}
tests:
  - {random: 10}
