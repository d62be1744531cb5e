title: Misprint
tags: [strings]
difficulty: 5
statement: |
  A ribbon is printed by a roller with $p$ letters round its rim. The roller prints them in order, again and again, until
  the ribbon ends, which may be part of the way through a turn. A roller with `abc` prints `abcabcab` on a ribbon of 8 letters.

  You have found a ribbon of $n$ letters. The press that made it was old, and may have printed one letter of the
  ribbon as another, but no more than one.

  Which sizes $p$, from 1 to $n$, could its roller have had?

  ## Input

  The first line has $n$. The second has the ribbon $s$.

  ## Output

  Print the number of possible sizes, and on a second line the sizes in increasing order.
editorial: |
  Lay the ribbon over itself, moved along by $p$. In how many places can one misprint show?

  Size $p$ fits a ribbon with no misprint if $s_i = s_{i+p}$ for all $i$. Call $i$ a *clash* if that fails. Changing the letter at $j$
  affects only $i = j - p$ and $i = j$, so $p$ is possible in just these cases, counting from 0:

  - There is no clash.
  - There is one, at $i$, and one of its two letters has no other partner: $i < p$, or $i + 2p \ge n$.
  - There are two, at $i$ and $i + p$, and $s_i = s_{i+2p}$. The letter between them is the misprint.

  The Z-function of the ribbon gives the first clash for every $p$, and that of the reversed ribbon gives the last. If they are
  $p$ apart, it remains to see that no clash lies between them. That is one comparison of two substrings, which polynomial hashes
  do in constant time. The cost is $O(n)$.

  Hashes alone will do, with a binary search for each of the first three clashes, in $O(n \log n)$.
limits: {time: 2s, memory: 256MiB}
input: |
  n: int(1, 2*10^5)
  s: string(n, "a-z")
samples:
  - input: |
      8
      abcaxcab
    output: |
      4
      3 6 7 8
    note: A roller with `abc` needs a misprint at the `x`. One with `abcaxc` needs none, and one with `abcaxca` needs one at the last letter.
  - input: |
      4
      aabb
    output: |
      2
      3 4
tests:
  - {name: first-letter, input: "7\nbaaaaaa\n"}
  - {name: last-letter, input: "7\naaaaaab\n"}
  - {name: different-neighbours, input: "6\naxbxcx\n"}
  - {name: clash-between-clashes, input: "9\nabcxbcabd\n"}
  - {name: clash-in-the-middle, input: "9\naaabbaaba\n"}
  - {name: all-different, input: "3\ncab\n"}
  - {name: one-clash-too-deep, input: "7\nababcbc\n"}
  - {name: end-of-first-turn, input: "11\nabxabcabcab\n"}
  - {name: start-of-last-turn, input: "11\nabcabcabxab\n"}
  - {name: clash-after-the-first, input: "12\nabcdxycdaycd\n"}
  - {name: clash-before-the-last, input: "12\nabcdxbcyabcy\n"}
  # The ribbon's length, the roller's size and the number of misprints.
  - {name: short, generator: ribbon.rs, args: ["14", "3", "1"], count: 3}
  - {name: two-misprints, generator: ribbon.rs, args: ["30", "2", "2"], count: 4}
  - {random: 3, where: "n <= 12"}
  - {name: one-letter, generator: ribbon.rs, args: ["200000", "1", "1"]}
  - {name: small-roller, generator: ribbon.rs, args: ["200000", "7", "2"]}
  - {name: large-roller, generator: ribbon.rs, args: ["199999", "1000", "1"]}
  - {random: 3}
