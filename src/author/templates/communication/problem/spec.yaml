# yaml-language-server: $schema=../spec.schema.json
title: @title@
statement: |
  Send a number from $0$ to $1023$ as a word of at most $10$ letters, each `a` or `b`.

  One copy of your program reads `encode` and the number, and prints the word. The other reads `decode` and the word, and prints the number.
limits: {time: 1s, memory: 256MiB}
# Only the manager reads the input.
input: |
  secret: int(0, 1023)
checker: {manager: manage.py}
copies: 2
reference: reference.@extension@
samples:
  - input: 5
    dialogue: |
      <encode 5
      >bab
      <decode bab
      >5
tests:
  - {name: largest, input: 1023}
  - {random: 5}
