title: Bird Hide
tags: [two-pointers]
difficulty: 2
statement: |
  The logbook of a bird hide lists $n$ sightings in order, each as the number of a species.
  The warden wants to print an *extract* in the newsletter: one or more sightings in a row.

  A single sighting might be a mistake, so readers believe in a species only if the extract has it
  at least twice. The warden wants them to believe in at least $k$ species.

  How many extracts would do? Two extracts differ if they start or end at different places in the logbook.

  ## Input

  The first line has $n$ and $k$. The second has the species $s_1, \ldots, s_n$.

  ## Output

  Print the number of extracts that would do.
editorial: |
  Fix where the extract ends, and ask which starts will do.

  An extract that would do still does when it is made longer. So for each end, the good starts are
  the first few, and their number never falls as the end moves right.

  Keep a window with a count for each species, and the number of species whose count is at least 2.
  Add the next sighting. Then, while the window would do, drop its first sighting. Every start
  that has been dropped so far is good for this end, and no other is, so add their number to the answer.

  Each sighting enters and leaves once, which costs $O(n)$. The answer can pass $2^{32}$.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(1, 10^5), k: int(1, n)
  s: list(n, int(1, 10^5))
samples:
  - input: |
      6 2
      7 3 7 5 3 5
    output: 3
    note: The extracts are sightings 1 to 5, 1 to 6, and 2 to 6.
  - input: |
      4 2
      1 1 1 1
    output: 0
    note: Four sightings of one species are still one species.
tests:
  - {random: 10, where: "6 <= n <= 30 and k <= 3 and s <= 5"}
  - {name: last-species, input: "3 1\n100000 1 100000\n"}
  - {random: 3, where: "n = 1000 and k <= 50 and s <= 100"}
  - {name: most-extracts, random: 1, where: "n = 10^5 and k = 1 and s <= 3"}
  - {name: long-extracts, random: 1, where: "n = 10^5 and k = 10^4 and s <= 3*10^4"}
  - {random: 3}
