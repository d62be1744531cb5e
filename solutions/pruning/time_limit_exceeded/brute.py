# Tries every cut, and every reply to it. Stress it with --where "n <= 13".
import sys
from functools import lru_cache


def after_cut(branches, cut):
    fallen = {cut}
    for branch in branches:
        if parents[branch] in fallen:
            fallen.add(branch)
    return tuple(branch for branch in branches if branch not in fallen)


@lru_cache(10**4)
def wins(branches):
    return any(not wins(after_cut(branches, cut)) for cut in branches)


sys.setrecursionlimit(10**6)
input()
parents = dict(enumerate(map(int, input().split()), 2))
cuts = [cut for cut in parents if not wins(after_cut(tuple(parents), cut))]
print(len(cuts))
print(*cuts)
