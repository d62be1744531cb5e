title: Stepping Stones
tags: [greedy, partial-score]
difficulty: 2
statement: |
  A frog sits on the first of $n$ stones in a row, and wants to reach the last. From stone $i$ it can jump to any of the
  stones $i + 1$ to $i + a_i$.

  Print the fewest jumps that it needs. Then print the stones that it lands on, in order. If there are several
  such routes, print any.

  The right number of jumps earns half of a test, whatever follows it. A group goes by its worst test.
editorial: |
  The stones that $k$ jumps can reach are always the first so many.

  So sweep the stones in order, and keep the first stone that no jump has reached yet. When stone $i$ reaches past it, every
  stone up to $i + a_i$ is best reached from $i$. Remember that for each, and walk back from the last stone. Each stone is
  reached once, so this takes $O(n)$ time.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(2, 10^5)
  a: list(n, int(1, n))
checker: {program: check.rs}
samples:
  - {input: "6\n2 3 1 1 2 1\n", output: "3\n2 5 6\n"}
groups:
  brook: {points: 40, where: "n <= 1000"}
  river: {points: 60}
tests:
  - {name: shortest, input: "2\n1 1\n", group: brook}
  - {name: not-the-farthest, input: "7\n2 5 1 1 1 1 1\n", group: brook}
  - {random: 6, group: brook}
  - {random: 4, where: "n = 10^5", group: river}
  - {name: hops, generator: reach.rs, args: ["5"], group: river}
  - {name: leaps, generator: reach.rs, args: ["30000"], group: river}
scores: {accepted/count_only.py: 50, time_limit_exceeded/brute.py: 40}
