# Stops at the third clash, which is quick on a random ribbon but not on a regular one.
from itertools import islice

n, s = int(input()), input()


def possible(p):
    clashes = list(islice((i for i in range(n - p) if s[i] != s[i + p]), 3))
    if len(clashes) == 1:
        return clashes[0] < p or clashes[0] + 2 * p >= n
    if len(clashes) == 2:
        return clashes[1] == clashes[0] + p and s[clashes[0]] == s[clashes[1] + p]
    return not clashes


sizes = [p for p in range(1, n + 1) if possible(p)]
print(len(sizes), *sizes)
