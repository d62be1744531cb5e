title: Pruning
tags: [games, grundy, trees]
difficulty: 5
statement: |
  Two gardeners prune a tree with $n$ buds. Bud 1 is in the ground. Each other bud $v$ sits at the top
  of a branch, branch $v$, which grows out of an earlier bud $p_v$.

  The gardeners take turns. A move cuts off one branch, and everything that it holds up falls with
  it. A gardener who has no branch left to cut loses. The game is a kind of Hackenbush.

  It is your turn. Find every cut after which you can win whatever the other gardener does.

  ## Input

  The first line has $n$. The second has $p_2, \ldots, p_n$.

  ## Output

  Print the number of winning cuts. On the next line, print their branches in increasing order.
editorial: |
  A bare stalk plays like a Nim heap. Ask what a fork is worth.

  Let $g(v)$ be the Grundy value of all that grows out of bud $v$. Put a branch under a game of value
  $g$, and the value becomes $g + 1$: cutting that branch gives $0$, and by induction every other
  move gives one more than it did. The branches out of one bud are separate games, so $g(v)$ is the
  exclusive or of $g(c) + 1$ over the children $c$ of $v$.

  Trying each cut afresh takes $O(n^2)$ time. Instead, work down from the ground with $w(v)$, the value
  that bud $v$ must come to have, starting from $w(1) = 0$. A move at or above a child $c$ leaves its
  siblings alone, so branch $c$ and what it holds must come to be worth
  $x = w(v) \oplus g(v) \oplus (g(c) + 1)$. If $x = 0$, cutting branch $c$ wins, and no cut above it
  does. Otherwise $w(c) = x - 1$.

  As parents come before their children, one loop backwards finds $g$ and one forwards finds $w$, in
  $O(n)$ time.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(2, 10^5)
  p: parents(n)
game:
  rules: rules.rs
  answers: {win: "{count}\n{moves}", loss: 0}
  input: "6\n{position}"
  positions: ["1 1..2 1..3 1..4 3..5"]
samples:
  - input: |
      4
      1 2 1
    output: |
      1
      3
    note: Cutting branch 3 leaves two single branches, one for each gardener.
  - input: |
      5
      1 1 2 3
    output: 0
    note: The two halves are alike, so the other gardener copies each of your cuts.
  - input: |
      6
      1 2 2 2 1
    output: |
      3
      3 4 5
tests:
  - {random: 6, where: "5 <= n and n <= 12"}
  - {random: 2, where: "n = 300 and p[i] >= i - 5"}
  - {name: tall, random: 1, where: "n = 10^5 and p[i] >= i - 2"}
  - {random: 4, where: "100 <= n and n <= 2000"}
  - {random: 6}
