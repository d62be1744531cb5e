title: Beehive
tags: [dp, scored]
difficulty: 3
statement: |
  Your hive starts a season of $n$ days empty. Each morning the bees add one jar's worth of honey,
  unless the hive already holds $c$ jars.

  On any evening you may open the hive. You must then take all of its honey and sell it at once, for
  $p_i$ coins a jar on day $i$. This upsets the bees, and they add nothing on the next $d$ mornings.

  You know all the prices in advance. What is the most that you can earn in the season?

  ## Input

  The first line has $n$, $c$ and $d$. The second has $p_1, \ldots, p_n$.

  ## Output

  Print the largest number of coins.
editorial: |
  Note which limit is small: the hive holds at most $c$ jars.

  For the first group, try every set of evenings. For the second, let $f_i$ be the most that you can have
  after opening the hive on day $i$, and try every day for the opening before it, in $O(n^2)$.

  For full marks, choose the number of jars in place of the day. Let $g_i$ be the most that the first $i$ days
  can earn, and 0 for $i \le 0$. Either the hive stays shut on day $i$, which gives $g_{i-1}$, or you sell $j$ jars, where
  $1 \le j \le \min(c, i)$. Those need $j$ working mornings, so any earlier opening was by day $i - j - d$, and you get
  $g_{i-j-d} + j p_i$. If that opening was earlier still, the hive may hold more than $j$ jars. The formula then
  says too little, never too much, and a larger $j$ gives the true amount.

  The answer is $g_n$, which needs 64 bits. The cost is $O(nc)$.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(1, 10^5), c: int(1, 10), d: int(0, n)
  p: list(n, int(1, 10^6))
samples:
  - input: |
      7 3 1
      1 6 2 1 7 1 4
    output: 30
    note: Sell two jars on day 2, two on day 5, and one on day 7.
  - input: |
      5 2 5
      1 4 1 1 5
    output: 10
    note: The hive is full from day 2, so day 5 sells just two jars.
groups:
  week: {points: 20, where: "n <= 12"}
  year: {points: 30, where: "n <= 400", after: [week]}
  full: {points: 50, after: [year]}
tests:
  - {random: 8, where: "n >= 6 and c <= 4 and d <= 2 and p <= 20", group: week}
  - {random: 3, group: week}
  - {random: 2, where: "n = 400 and c >= 5 and 1 <= d <= 20", group: year}
  - {random: 1, where: "n = 10^5 and c = 10 and d = 2", group: full}
  - {random: 1, where: "n = 10^5 and c = 7 and d = 1000", group: full}
scores:
  time_limit_exceeded/brute.py: 20
  time_limit_exceeded/every_pair.py: 50
  wrong_answer/thirty_two_bits.cpp: 50
