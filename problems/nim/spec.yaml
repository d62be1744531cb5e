title: Nim
tags: [games, maths]
difficulty: 1
statement: |
  You and a friend sit down to a heap of $n$ stones, and take turns. A move takes one, two or
  three stones from the heap, and whoever takes the last stone wins.

  You move first, and your friend never makes a mistake. Can you force a win?

  This is the best-known subtraction game, a one-heap relative of Nim. It is problem 292 on LeetCode.

  ## Input

  One line with the integer $n$, the number of stones.

  ## Output

  Print `true` if you can win whatever your friend does, and `false` otherwise.
editorial: |
  Work out who wins with $1$ to $12$ stones, from the smallest heap upwards.

  You lose exactly when $n$ is a multiple of $4$. From a multiple of $4$, every move leaves a heap
  that is not one. From any other heap, taking $n \bmod 4$ stones leaves one. So whoever first leaves
  a multiple of $4$ can do so at every turn, down to the empty heap.

  That takes $O(1)$ time. A table of every heap up to $n$ shows the pattern, but is too large to be
  the solution.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(1, 2^31 - 1)
game:
  rules: rules.rs
  answers: {win: true, loss: false}
  positions: ["1..41"]
samples:
  - input: 4
    output: false
    note: Whether you take one, two or three stones, your friend takes all the rest.
  - input: 1
    output: true
  - input: 2
    output: true
tests:
  - {name: small/3, input: 3}
  - {name: small/5, input: 5}
  - {name: small/6, input: 6}
  - {name: small/7, input: 7}
  - {name: small/8, input: 8}
  - {name: small/9, input: 9}
  # The last digit does not settle it.
  - {name: small/10, input: 10}
  - {name: small/12, input: 12}
  - {name: small/14, input: 14}
  - {name: small/15, input: 15}
  - {name: small/16, input: 16}
  - {name: small/18, input: 18}
  - {name: small/20, input: 20}
  - {name: small/100, input: 100}
  - {name: small/102, input: 102}
  - {name: medium/1, input: 65536}
  - {name: medium/2, input: 1000000}
  - {name: medium/3, input: 1000003}
  # A 32-bit float rounds this to a multiple of 4.
  - {name: medium/4, input: 16777217}
  # These come first, so that a table of n + 1 entries runs out of memory before its size overflows.
  - {name: large/1, input: 1000000000}
  - {name: large/2, input: 1073741824}
  - {name: large/3, input: 1348820612}
  - {name: large/4, input: 1999999998}
  - {name: large/5, input: 134217730}
  # Every remainder at the top of the range, where n + 1 overflows 32 bits.
  - {name: largest/1, input: 2147483647}
  - {name: largest/2, input: 2147483646}
  - {name: largest/3, input: 2147483645}
  - {name: largest/4, input: 2147483644}
  - {name: largest/5, input: 2147483640}
  - {random: 5, where: "200 <= n and n <= 60000"}
  - {random: 3, where: "2*10^6 <= n and n <= 2*10^9"}
