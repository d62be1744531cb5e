# Goes through all of a bead's threads each time that the hook leaves it, which is slow on a star.
n = int(input())
weight = [0, *map(int, input().split())]
loads = [{} for _ in weight]
for u, v in (map(int, input().split()) for _ in range(n - 1)):
    loads[u][v] = loads[v][u] = 0
order = [(1, 0)]
for bead, parent in order:
    order += [(child, bead) for child in loads[bead] if child != parent]
total = sum(weight)
for bead, parent in order[:0:-1]:
    weight[parent] += weight[bead]
    loads[parent][bead], loads[bead][parent] = weight[bead], total - weight[bead]


def tilt(bead, above):
    down = [load for other, load in loads[bead].items() if other != above]
    return max(down) - min(down) if down else 0


sums = {1: sum(tilt(bead, parent) for bead, parent in order)}
for bead, up in order[1:]:
    sums[bead] = sums[up] - tilt(up, 0) - tilt(bead, up) + tilt(up, bead) + tilt(bead, 0)
print(*(sums[bead] for bead in range(1, n + 1)))
