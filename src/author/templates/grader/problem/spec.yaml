# yaml-language-server: $schema=../spec.schema.json
title: @title@
statement: |
  Write the function `largest(n, a)`, which returns the largest of the $n$ numbers in $a$. Do not write a `main`.
limits: {time: 1s, memory: 256MiB}
# The grader reads the input, calls the solution and prints the output. Only these languages are taken.
grader:
  cpp: [grader.cpp, task.h]
  python: [grader.py]
# What `show --template` gives. In C and C++ a stub is made from the header.
stub: {python: solution.py}
sample_grader: {cpp: [grader.cpp], python: [grader.py]}
input: |
  n: int(1, 1000)
  a: list(n, int(-10^9, 10^9))
reference: reference.@extension@
samples:
  - {input: "3\n2 7 5\n", output: 7}
tests:
  - {name: negative, input: "2\n-3 -1\n"}
  - {random: 10}
