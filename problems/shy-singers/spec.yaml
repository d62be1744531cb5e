title: Shy Singers
tags: [union-find, graphs]
difficulty: 4
statement: |
  A town has $n$ singers, and at first each is a choir of one. On each of $m$ days, two singers meet.
  If they are in different choirs, the two choirs become one that same day.

  They are all shy. Singer $i$ only mouths the words until their choir has at least $k_i$ members, counting
  themselves and any others who only mouth the words.

  On which day does each singer first sing aloud?

  ## Input

  The first line has $n$ and $m$. The second has $k_1, \ldots, k_n$. Each of the next $m$ lines has the two singers who
  meet, from day 1 to day $m$.

  ## Output

  Print $n$ numbers: the day for each singer, or `-1` if they are still silent after day $m$.
editorial: |
  A singer who has started never stops. After a merger, who is the first that might start?

  Keep the choirs in a union-find structure, with their sizes. Looking at every member after a merger is too slow, so give each
  choir a heap of its silent members, with the smallest $k_i$ on top. After a merger, pop while the top is at most
  the new size. Those singers start today, and everyone left needs more.

  To merge two heaps, move the members of the smaller choir's heap into the other. A singer who is moved ends up in a choir at least
  twice as large, so is moved at most $\log n$ times. The cost is $O(n \log^2 n + m \log n)$.

  There is a way with no heaps too. Unite by size without shortening paths, and note each root's sizes with their days.
  Then climb from each singer to the first root that grew large enough, and binary search its sizes.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(2, 5*10^4), m: int(1, 5*10^4)
  k: list(n, int(2, n))
  meetings: graph(n, m, loopless)
samples:
  - input: |
      5 4
      2 3 5 4 2
      1 2
      3 4
      2 1
      4 2
    output: 1 4 -1 4 -1
    note: Day 3 changes nothing. On day 4, two choirs of two become a choir of four.
tests:
  - {random: 10, where: "4 <= n <= 12 and 3 <= m <= 16"}
  - {random: 3, where: "n = 300 and 200 <= m <= 600 and k <= 20"}
  - {name: small-choirs, random: 1, where: "n = 10^4 and m = 10^4 and k <= 50"}
  - {random: 3}
