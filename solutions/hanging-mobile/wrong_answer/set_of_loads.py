# Keeps a bead's loads in a set, so that a load which leads up takes its equals with it.
n = int(input())
weight = [0, *map(int, input().split())]
joined = [[] for _ in weight]
for _ in range(n - 1):
    u, v = map(int, input().split())
    joined[u].append(v)
    joined[v].append(u)
threads = [(1, child) for child in joined[1]]
for parent, bead in threads:
    threads += [(bead, child) for child in joined[bead] if child != parent]
total, loads = sum(weight), [set() for _ in weight]
for parent, bead in reversed(threads):
    weight[parent] += weight[bead]
    loads[parent].add(weight[bead])
    loads[bead].add(total - weight[bead])
loads = [sorted(each) for each in loads]


def tilt(bead, without=None):
    ends = [load for load in loads[bead][:2] + loads[bead][-2:] if load != without]
    return max(ends, default=0) - min(ends, default=0)


sums = [tilt(1) + sum(tilt(bead, total - weight[bead]) for _, bead in threads)] * (n + 1)
for parent, bead in threads:
    sums[bead] = sums[parent] - tilt(parent) + tilt(parent, weight[bead])
    sums[bead] += tilt(bead) - tilt(bead, total - weight[bead])
print(*sums[1:])
