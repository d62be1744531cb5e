# yaml-language-server: $schema=../spec.schema.json
title: @title@
statement: |
  Each input is the product of two primes. Give the smaller one.
# Contestants get the inputs from `show --out`, and hand in a file for each test, such as small.out.
output_only: true
input: |
  n: int(15, 10403)
reference: reference.@extension@
samples:
  - {input: 15, output: 3}
tests:
  - {name: small, input: 91}
  - {name: large, input: 10403}
scores: {wrong_answer/half-done: 50}
