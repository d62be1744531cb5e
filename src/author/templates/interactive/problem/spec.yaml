# yaml-language-server: $schema=../spec.schema.json
title: @title@
statement: |
  Find a secret number from $1$ to $1000$ in at most $10$ guesses.

  Print each guess on a line, and flush. The judge answers `higher`, `lower` or `correct`.
limits: {time: 1s, memory: 256MiB}
# Only the interactor reads the input.
input: |
  secret: int(1, 1000)
checker: {interactor: play.@script@}
samples:
  - input: 750
    dialogue: |
      >500
      <higher
      >750
      <correct
tests:
  - {random: 10}
