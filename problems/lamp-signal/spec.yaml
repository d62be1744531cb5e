title: Lamp Signal
tags: [bits, communication]
difficulty: 4
statement: |
  A hotel has a row of $n$ windows, numbered from $0$, and each is lit or dark. A spy inside learns a secret number from $0$ to $n - 1$.
  She must switch the lamp in exactly one window. Her friend outside, who has not seen the hotel before, then looks at the windows and
  must name the number. The number of windows is a power of two.

  ## Interaction

  Your program plays both parts, and first reads a line that says which.

  - After `spy` comes a line with the secret, and a line of $n$ characters: `1` for a lit window and `0` for a dark one. Print the window to switch.
  - After `friend` comes the line of $n$ characters, as the spy left them. Print the secret.
editorial: |
  The friend computes some number from the windows. From any row, the spy's $n$ choices must lead to $n$ different numbers.

  Switching a lamp on and switching it off should change that number in the same way. Which operation is its own inverse?

  Let the friend name the exclusive or of the numbers of the lit windows. Switching window $w$ changes that from $x$ to
  $x \oplus w$, so the spy switches $x \oplus \mathit{secret}$. That is a window, as $n$ is a power of two.
limits: {time: 1s, memory: 256MiB}
input: |
  k: int(1, 10)
  secret: int(0, 2^k - 1)
  windows: string(2^k, "01")
checker: {manager: manage.rs}
copies: 2
samples:
  - input: "2\n3\n0110\n"
    dialogue: |
      <spy
      <3
      <0110
      >0
      <friend
      <1110
      >3
    note: The spy's copy hears the first four lines, and the friend's the rest.
groups:
  inn: {points: 30, where: "k <= 2"}
  tower: {points: 70}
tests:
  - {random: 10, group: inn}
  - {random: 4, group: tower}
  - {random: 4, where: "k = 10", group: tower}
scores: {wrong_answer/brute.py: 30}
