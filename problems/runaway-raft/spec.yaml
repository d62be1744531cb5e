title: Runaway Raft
tags: [binary-search, interactive]
difficulty: 3
statement: |
  A raft has slipped its rope on a very long river. At time 0 it was $p$ metres from the source, and it
  drifts $v$ metres a second, so at time $t$ it is at $p + vt$. You know only that $p$ and $v$
  are integers from 1 to $n$.

  You may ring the river's keepers up to 40 times. In a call you choose a time $t$ and a place $x$, and learn
  whether the raft has reached $x$ by then: whether $p + vt \ge x$. You can wait as long as you like
  between calls, but time does not run backwards, and each call must be later than the one before.

  Find $p$ and $v$.

  ## Interaction

  First read a line with $n$. To make a call, write `? t x` with integers $1 \le t \le 10^9$ and
  $0 \le x \le 10^{18}$, and read a line with `yes` or `no`. To finish, write `! p v` and exit;
  that is not a call.

  Flush your output after each line. The values of $p$ and $v$ are fixed before you start, and are never sent to you.
editorial: |
  There are two unknowns. Ask when one of them stops mattering.

  Early on, a slow raft with a head start looks just like a fast one without. So wait. From time $n$ on, a raft of
  speed $v$ is between $vt + 1$ and $vt + n$, and these ranges do not overlap. Asking about $x = ut + 1$ then tells
  whether $v \ge u$, whatever $p$ is.

  Binary search finds $v$ in 20 calls, at times $n, n + 1, \ldots$ Once $v$ is known, asking about $x = vt + s$
  tells whether $p \ge s$, and 20 more calls find $p$. There is none to spare: 39 answers cannot tell $10^{12}$
  rafts apart. The places need 64 bits.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(1, 10^6)
  p, v: int(1, n)
checker: {interactor: play.rs}
samples:
  - input: |
      3
      3 2
    dialogue: |
      <3
      >? 1 5
      <yes
      >? 4 12
      <no
      >! 3 2
    note: The first call leaves $(p, v)$ as $(3, 2)$, $(2, 3)$ or $(3, 3)$. At time 4 those rafts are at 11, 14 and 15.
tests:
  - {random: 6, where: "n <= 12"}
  - {name: thousands, input: "6000\n4321 1234\n"}
  - {name: far-and-slow, input: "1000000\n1000000 1\n"}
  - {name: near-and-fast, input: "1000000\n1 1000000\n"}
  - {name: middle, input: "1000000\n500000 500001\n"}
  - {random: 10, where: "n = 10^6"}
