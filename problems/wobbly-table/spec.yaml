title: Wobbly Table
tags: [geometry, binary-search]
difficulty: 5
statement: |
  A huge, weightless table top rests on $n$ thin legs, at different points. You want to put a heavy vase on it.
  The table stands if the vase is inside the convex hull of the legs, or on its boundary. That holds even if the legs
  are all in one line, so that the hull is a segment.

  The legs have woodworm, and any one of them may give way. For each of $q$ places for the vase, say which of these is true:

  - `falls`: the table does not stand, even on all its legs.
  - `risky`: it stands, but there is a leg without which it would not.
  - `safe`: it stands whichever one leg gives way.

  ## Input

  The first line has $n$ and $q$. Each of the next $n$ lines has the coordinates $x$ and $y$ of a leg. Each of the $q$ lines after
  those has the coordinates $u$ and $v$ of a place.

  ## Output

  For each place, print a line with `falls`, `risky` or `safe`.
editorial: |
  Ask which legs can matter, and how far along the hull the loss of one reaches.

  Only the hull's corners matter, but there may be $n$ of them, too many to build a hull without each. When a corner goes,
  the hull changes only between the two corners next to it, which stay corners. So corners that are not neighbours
  can be taken away together, and the hull loses exactly what it would lose to each alone.

  Sort the legs by $x$ and then $y$, and treat the upper chain of the hull by itself. Build it from all the legs, then without its
  even-numbered corners, and then without its odd-numbered ones. The vase is under a chain if it is between its ends in the sorted
  order, and not above the edge that a binary search finds. Negate all the coordinates, and do the same for the lower chain.

  The table falls if one of the two whole chains fails, and is safe if all six hold. Cross products need 64-bit integers;
  floating point is not exact enough. The cost is $O((n + q) \log n)$.
limits: {time: 2s, memory: 256MiB}
input: |
  n: int(3, 2*10^4), q: int(1, 2*10^4)
  repeat n:
    x, y: int(-10^9, 10^9)
  repeat q:
    u, v: int(-10^9, 10^9)
  require distinct(x, y)
samples:
  - input: |
      5 5
      0 0
      6 0
      6 6
      0 6
      3 1
      3 3
      3 2
      1 3
      6 2
      7 3
    output: |
      safe
      safe
      risky
      risky
      falls
    note: The place $(3, 2)$ is safe thanks to the leg at $(3, 1)$. The place $(1, 3)$ needs the leg at $(0, 0)$, and that at $(0, 6)$ too.
tests:
  - {name: upright-line, input: "4 6\n0 0\n0 2\n0 4\n0 6\n0 -1\n0 0\n0 2\n0 3\n0 5\n1 3\n"}
  - {name: slanted-line, input: "3 5\n0 0\n4 2\n8 4\n2 1\n4 2\n8 4\n10 5\n4 1\n"}
  # The cross products are 1 and -1, but their terms are too large for a double.
  - name: near-an-edge
    input: |
      3 2
      -1000000000 -1000000000
      836311903 134903170
      -1000000000 1000000000
      134903170 -298591267
      -298591267 -566505563
  - {random: 10, where: "n <= 10 and q = 60 and 0 <= x <= 4 and 0 <= y <= 4 and 0 <= u <= 4 and 0 <= v <= 4"}
  - {random: 2, where: "n = 12 and q = 200"}
  # The numbers of corners, of other legs and of places.
  - {name: small-bowl, generator: bowl.rs, args: ["7", "3", "100"], count: 2}
  - {name: all-corners, generator: bowl.rs, args: ["20000", "0", "20000"]}
  - {name: lined-bowl, generator: bowl.rs, args: ["10001", "9999", "20000"]}
  - {random: 3}
