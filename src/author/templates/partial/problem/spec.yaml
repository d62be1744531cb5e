# yaml-language-server: $schema=../spec.schema.json
title: @title@
statement: |
  Print the largest number in $a$, and then a position that has it, counting from 1. The number alone earns half.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(1, 1000)
  a: list(n, int(1, 10^9))
checker: {program: check.py}
reference: reference.@extension@
samples:
  - {input: "3\n2 7 5\n", output: 7 2}
# A group earns its points times its least share. `score` may also be sum or product.
groups:
  small: {points: 40, where: "n <= 10"}
  large: {points: 60, score: least}
tests:
  - {random: 5, group: small}
  - {random: 5, group: large}
scores: {accepted/number_only.py: 50}
