# yaml-language-server: $schema=../spec.schema.json
title: @title@
statement: |
  Put each of $n$ parcels in van 1 or van 2, and print the vans in order. The cost is the weight in the heavier van.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(2, 100)
  weights: list(n, int(1, 10^9))
checker: {program: check.py}
# Or max. A test earns the ratio of the output's cost to the best known, which is at first the reference's.
objective: min
reference: reference.@extension@
samples:
  - {input: "3\n2 7 5\n", output: 1 2 1}
tests:
  - {random: 20}
