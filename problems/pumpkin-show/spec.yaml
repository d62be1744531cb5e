title: Pumpkin Show
tags: [sorting]
difficulty: 1
statement: |
  The same farm wins Heaviest Pumpkin every year, so the village show has a new prize: Most
  Unusual Weight. A pumpkin's *margin* is the difference between its weight and the closest
  weight of any other pumpkin. Two pumpkins of the same weight both have a margin of 0.

  The pumpkins are numbered from 1 as they arrive. The largest margin wins, and among equal
  margins the pumpkin that arrived first. Find the winner.

  ## Input

  The first line has $n$, the number of pumpkins. The second has their weights $w_1, \ldots, w_n$,
  in order of arrival.

  ## Output

  Print the winner's number and its margin.
editorial: |
  Ask where a pumpkin's closest rival stands if they are all lined up.

  Comparing every pair takes $n^2$ steps, which is too many. Sort the pumpkins by weight, each
  with its number. Weights only get further away as you move along the sorted list, so the closest
  one belongs to a neighbour. The lightest and the heaviest have just one neighbour.

  Take the largest margin, and on a tie the lowest *number*, not the first in sorted order.
  The sort costs $O(n \log n)$.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(2, 10^5)
  w: list(n, int(1, 10^9))
samples:
  - input: |
      5
      40 12 25 10 43
    output: 3 13
    note: The margins are 3, 2, 13, 2 and 3.
  - input: |
      4
      9 5 1 5
    output: 1 4
    note: Pumpkins 1 and 3 both have a margin of 4, and 1 arrived first.
tests:
  - {name: widest-margin, input: "2\n1000000000 1\n"}
  - {name: all-in-pairs, input: "4\n8 3 3 8\n"}
  - {name: lightest-wins, input: "4\n20 21 23 2\n"}
  - {random: 10, where: "n <= 12 and w <= 30"}
  - {random: 2, where: "n <= 1000"}
  - {random: 5}
