title: Cicadas
tags: [number-theory, maths]
difficulty: 4
statement: |
  An island has $n$ broods of cicadas, which all came out in year 0. Brood $i$ comes out every $p_i$ years:
  in years $p_i$, $2p_i$, $3p_i$ and so on.

  A naturalist arrives in year 1 to record *choruses*. A chorus is a set of exactly $k$ different broods, and it can be
  recorded in any year when all of them are out, whatever other broods are out too. She records every chorus
  in the first year that she can, and never again.

  How many choruses does she record in each of the years $1, \ldots, m$?

  ## Input

  The first line has $n$, $k$ and $m$. The second has $p_1, \ldots, p_n$. Broods with equal periods are still different broods.

  ## Output

  Print $m$ numbers: the count for each year, modulo $10^9 + 7$.
editorial: |
  Count the choruses that can be *heard* in a year before those that are *recorded* in it.

  A chorus is recorded in the year that is the least common multiple of its periods, and can be heard in just the
  multiples of that year. So if $f(y)$ choruses are recorded in year $y$, the number that can be heard in year $y$
  is the sum of $f(d)$ over the divisors $d$ of $y$.

  That number is easy to find directly. If $c$ broods are out, it is $c$ choose $k$. Count the broods of each period, and add each
  count to the period's multiples. The binomials come from factorials, with inverses by Fermat's little theorem.

  Now undo the sum. Go through the years in order; when you reach $y$ its value is $f(y)$, and you subtract that from
  $2y, 3y, \ldots$ Each sieve takes $m/1 + m/2 + \ldots + m/m$ steps, so the cost is $O(n + m \log m)$.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(1, 10^5), k: int(1, n), m: int(1, 10^5)
  p: list(n, int(1, m))
samples:
  - input: |
      4 2 8
      2 3 2 4
    output: 0 1 0 2 0 2 0 0
    note: |
      Broods 1 and 3 are recorded in year 2. Each of them is recorded with brood 4 in year 4, and with brood 2 in year 6.
      Broods 2 and 4 do not meet until year 12.
tests:
  - {random: 8, where: "4 <= n <= 10 and k <= 4 and 12 <= m <= 60 and p <= 8"}
  - {name: everyone, input: "3 3 30\n2 3 5\n"}
  - {name: prime-last-year, input: "4 2 7\n1 7 1 7\n"}
  - {random: 2, where: "n = 500 and 10 <= k <= 30 and m = 1000 and p <= 30"}
  - {name: short-periods, random: 1, where: "n = 10^5 and k = 300 and m = 10^5 and p <= 60"}
  - {name: pairs, random: 1, where: "n = 10^5 and k = 2 and m = 10^5"}
  - {random: 3}
