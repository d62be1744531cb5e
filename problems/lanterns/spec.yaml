title: Lanterns
tags: [greedy, sorting, checker]
difficulty: 2
statement: |
  You have $n$ paper lanterns to put up for a festival, one at a time and in any order. Lantern $i$
  takes $a_i$ seconds to hang. The moment that it hangs you light it and start on the next, and it
  burns for $b_i$ seconds.

  The photographer can work only while all $n$ lanterns are burning. Choose an order that gives
  her as much time as possible.

  ## Input

  The first line has $n$. Each of the next $n$ lines has the $a_i$ and $b_i$ of one lantern.

  ## Output

  If no order gives her at least one second, print `impossible`. Otherwise print the most seconds
  that she can get, and on a second line the lanterns' numbers, from 1, in the order that you hang them.
  If several orders are best, print any.
editorial: |
  Try two lanterns in both orders, and see what decides between them.

  The last lantern is lit at the same time in every order: the sum of all $a_i$. So the task is to make
  the first lantern to go out do so as late as possible. One that you start on at time $t$ goes out at $t + a_i + b_i$.

  Hang them by $a_i + b_i$, largest first. To see why, take two in a row, starting at $t$, where the first has
  the smaller sum $s$. It goes out at $t + s$. After a swap neither goes out before that, and no other
  lantern is affected. Such swaps turn any order into the sorted one, and never make it worse.

  The sort costs $O(n \log n)$.
limits: {time: 1s, memory: 256MiB}
input: |
  n: int(1, 5*10^4)
  repeat n:
    a: int(1, 10^4), b: int(1, 10^9)
checker: {program: check.rs}
samples:
  - input: |
      3
      1 9
      6 7
      2 20
    output: |
      6
      3 2 1
    note: The lanterns are lit at times 2, 8 and 9, and go out at 22, 15 and 18. All burn from 9 to 15.
  - input: |
      2
      5 5
      5 3
    output: impossible
    note: At best, one goes out just as the other is lit.
tests:
  - {name: one-second, input: "2\n5 3\n5 6\n"}
  - {random: 8, where: "3 <= n <= 7 and a <= 10 and 10 <= b <= 45"}
  - {random: 3, where: "n = 100 and a <= 100 and 4000 <= b <= 6000"}
  - {name: close-sums, random: 1, where: "n = 5*10^4 and 6*10^8 <= b <= 6*10^8 + 10^4"}
  - {random: 5}
