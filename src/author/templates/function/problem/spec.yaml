# yaml-language-server: $schema=../spec.schema.json
title: @title@
statement: |
  Return the largest of `numbers`, which is never empty.
limits: {time: 1s, memory: 256MiB}
# Solutions are only this function. Inputs and outputs are JSON values, one a line.
function: "largest(numbers: list[int]) -> int"
reference: reference.@extension@
samples:
  - {input: "[2, -1, 4]", output: 4}
tests:
  - {name: single, input: "[7]"}
  - {name: first, input: "[9, 3, 5]"}
  - {name: negative, input: "[-8, -3, -5]"}
  - {name: extremes, input: "[-2147483648, 2147483647, 0]"}
