title: Reading Desk
tags: [range-queries]
difficulty: 5
statement: |
  A scholar's notes cite $n$ books in order, $b_1, \ldots, b_n$, and may cite a book many times. An editor
  checks the citations one by one, at a desk with room for $k$ books.

  If the cited book is on the desk, she just opens it. If not, she makes a trip to the shelves for it. When that
  would put more than $k$ books on the desk, she takes back, on the same trip, the one that has gone longest without being opened.

  She has $q$ plans for tomorrow. In each she starts with an empty desk, and checks the citations from $l$ to $r$.
  How many trips does each plan take?

  ## Input

  The first line has $n$, $k$ and $q$. The second has $b_1, \ldots, b_n$. Each of the next $q$ lines has the $l$ and $r$ of one plan.

  ## Output

  For each plan, print a line with the number of trips.
editorial: |
  Count the trips that are saved, and ask what a saving depends on.

  The desk always holds the $k$ books that were opened most recently. Take a citation $i$ whose book was last cited at $j$. It needs
  no trip just when the plan includes $j$, and fewer than $k$ different books are cited between the two. The second
  condition does not depend on the plan. So play through all the notes once, and keep each pair $(j, i)$ for which the book was still on the desk.

  A plan takes $r - l + 1$ trips, less one for each kept pair with $l \le j$ and $i \le r$. Answer the plans in order of $r$.
  On passing $i$, mark $j$ in a Fenwick tree; the pairs inside a plan are then the marks from $l$ on.

  The cost is $O((n + q) \log n)$.
limits: {time: 2s, memory: 256MiB}
input: |
  n: int(1, 10^5), k: int(1, n), q: int(1, 5*10^4)
  b: list(n, int(1, n))
  repeat q:
    l: int(1, n), r: int(l, n)
samples:
  - input: |
      7 2 3
      1 2 1 3 1 2 2
      1 7
      2 5
      6 7
    output: |
      4
      3
      1
    note: In the first plan she fetches books 1 and 2, then 3 in place of 2, and at last 2 in place of 3.
tests:
  - {random: 10, where: "6 <= n <= 30 and k <= 4 and 10 <= q <= 30 and b <= 6"}
  - {random: 3, where: "n = 500 and 10 <= k <= 30 and q = 200 and b <= 50"}
  - {name: busy-desk, random: 1, where: "n = 10^5 and k = 5000 and q = 5*10^4 and b <= 10^4 and l <= 10^4 and r >= 9*10^4"}
  - {random: 3}
