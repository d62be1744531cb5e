title: Runner-Up
tags: [divide-and-conquer, grader]
difficulty: 3
statement: |
  The village fair has $n$ marrows, numbered from $0$, and no two weigh the same. The winner is easy to find,
  but the judges also need the runner-up, and they have only a balance.

  Write the function `runner_up(n)`, which returns the number of the second heaviest marrow. It may call `heavier(i, j)`,
  which tells whether marrow $i$ is heavier than marrow $j$, at most $n + \mathit{extra}$ times.

  Do not write a `main`, and do not read or print anything. `sprague show runner-up --template cpp` gives you a start
  in C++, and there is one in C, Java and Python too. The input below is what the grader reads.
editorial: |
  Finding the winner takes $n - 1$ weighings, however you go about it. Choose a way that leaves little to do afterwards.

  The runner-up can lose only to the winner. So it is among the marrows that were weighed against the winner.

  Play a knock-out tournament. The winner then meets at most $\lceil \log_2 n \rceil \le 10$ others, and 9 more
  weighings find the heaviest of those.
limits: {time: 1s, memory: 256MiB}
grader:
  c: [grader.c, balance.h]
  cpp: [grader.cpp, balance.h]
  java: [Balance.java]
  python: [grader.py]
stub: {java: stub/RunnerUp.java, python: stub/solution.py}
# It hides nothing, so contestants may read the real one.
sample_grader: {c: [grader.c], cpp: [grader.cpp], java: [Balance.java], python: [grader.py]}
input: |
  n: int(2, 1000), extra: int(8, 1000)
  weights: permutation(n)
samples:
  - {input: "4 8\n3 1 4 2\n", output: 0}
groups:
  patient: {points: 40, where: "extra = 1000"}
  hurried: {points: 60, after: [patient]}
tests:
  - {name: two, input: "2 1000\n1 2\n", group: patient}
  - {name: first-is-second, input: "3 1000\n2 3 1\n", group: patient}
  - {name: first-loses-at-once, input: "4 1000\n3 4 1 2\n", group: patient}
  - {random: 4, group: patient}
  - {random: 6, where: "extra = 8", group: hurried}
  - {random: 6, where: "extra = 8 and n = 1000", group: hurried}
scores: {wrong_answer/brute.py: 40, wrong_answer/finalist.c: 0}
