title: Ski Touring
tags: [graphs, shortest-paths]
difficulty: 3
statement: |
  A mountain has $n$ huts and $m$ trails. Hut $i$ stands at height $h_i$. A trail joins two huts, and takes the same
  time in either direction.

  To take a trail to a higher hut, you need climbing skins on your skis. To take one to a lower hut, you must have them
  off. Between huts of the same height, either will do. You can put the skins on or take them off at any hut, and each
  change takes $k$ seconds.

  You are at hut 1 with the skins off. For each other hut, how soon could you be there?

  ## Input

  The first line has $n$, $m$ and $k$. The second has $h_1, \ldots, h_n$. Each of the next $m$ lines has two
  huts, and the seconds that the trail between them takes. Every hut can be reached.

  ## Output

  Print $n - 1$ numbers: the least time to each of the huts $2, \ldots, n$. You may arrive with the skins on or off.
editorial: |
  Knowing which hut you are at is not enough to say what the next trail costs.

  The quickest way to a hut need not begin the quickest way past it: arriving a little later with the skins as you
  will need them can save a change. So one time for each hut is not enough.

  Make two vertices of each hut, one with skins and one without, joined by an edge of length $k$. A trail
  leads uphill between the vertices with skins, and downhill between those without. A level trail leads both ways
  in both layers. The tours are now exactly the paths of this graph.

  Run Dijkstra's algorithm from hut 1 without skins, and print the smaller of each hut's two times.
  The cost is $O(m \log m)$, and the times need 64 bits.
limits: {time: 2s, memory: 256MiB}
input: |
  n: int(2, 2*10^4), m: int(n - 1, 3*10^4), k: int(0, 10^6)
  h: list(n, int(0, 4000))
  trails: graph(n, m, simple, connected, weights=int(1, 10^6))
samples:
  - input: |
      5 5 10
      50 70 60 60 90
      1 2 1
      2 3 1
      1 4 8
      4 3 7
      3 5 2
    output: 11 22 18 27
    note: The quickest way to hut 3 is over hut 2. But for hut 5 it is better to come by hut 4, with the skins still on.
tests:
  - {random: 10, where: "6 <= n <= 9 and 9 <= m <= 14 and 5 <= k <= 20 and h <= 3 and max(trails) <= 20"}
  - {random: 1, where: "n = 200 and m = 600 and k = 10^5 and h <= 5"}
  - {random: 1, where: "n = 500 and m = 900 and k = 10 and max(trails) <= 10"}
  - {name: long-tour, random: 2, where: "n = 2*10^4 and m = n - 1 and min(trails) >= 9*10^5"}
  - {random: 3}
