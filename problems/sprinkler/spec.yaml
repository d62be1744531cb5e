title: Sprinkler
tags: [prefix-sums]
difficulty: 2
statement: |
  A sprinkler runs to and fro on a rail above $n$ flower beds. It spends minute 1 over bed 1, minute 2 over
  bed 2, and so on. At either end it turns straight back, so over four beds it visits
  $1, 2, 3, 4, 3, 2, 1, 2, \ldots$ for ever. In each minute over bed $i$ it sprays $a_i$ millilitres.

  The water company has sent $q$ bills. Each is for the minutes from $l$ to $r$, both included.
  How much water should be on each?

  ## Input

  The first line has $n$ and $q$. The second has $a_1, \ldots, a_n$. Each of the next $q$ lines has
  the $l$ and $r$ of one bill.

  ## Output

  For each bill, print a line with the number of millilitres.
editorial: |
  Follow the sprinkler until it is back where it began.

  The sprinkler repeats itself every $p = 2n - 2$ minutes: the two end beds come once in a lap, and
  the others twice. Write out one lap, and let $S_j$ be the sum of its first $j$ minutes.

  The first $t$ minutes are $k$ whole laps and $j$ more minutes, where $k$ and $j$ are the quotient
  and remainder of $t / p$. They use $W(t) = k S_p + S_j$. A bill is $W(r) - W(l - 1)$, which can reach
  $10^{15}$ and needs 64 bits. The cost is $O(n + q)$.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(2, 5*10^4), q: int(1, 5*10^4)
  a: list(n, int(0, 10^6))
  repeat q:
    l: int(1, 10^9), r: int(l, 10^9)
samples:
  - input: |
      4 3
      5 1 0 20
      1 3
      4 8
      10 10
    output: |
      6
      27
      20
    note: In minutes 4 to 8 the sprinkler is over beds 4, 3, 2, 1 and 2.
tests:
  - {random: 8, where: "n <= 6 and q <= 10 and a <= 20 and r <= 40"}
  - {name: largest-bill, input: "2 1\n1000000 1000000\n1 1000000000\n"}
  - {random: 3, where: "n <= 100 and q <= 100"}
  - {random: 5}
