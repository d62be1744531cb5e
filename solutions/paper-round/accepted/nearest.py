n = int(input())
houses = {house: tuple(map(int, input().split())) for house in range(1, n + 1)}


def way(one, other):
    return sum(abs(a - b) for a, b in zip(houses[one], houses[other]))


visited, left = [1], set(range(2, n + 1))
while left:
    visited.append(min(left, key=lambda house: way(visited[-1], house)))
    left.remove(visited[-1])
print(*visited)
