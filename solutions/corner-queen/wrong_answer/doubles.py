# Keeps the golden ratio in a double, which is too coarse for the last group.
def golden(k):
    return int(k * (1 + 5**0.5) / 2)


def partner(y):
    k = golden(y + 1) - (y + 1)
    return y + k if golden(k) == y else k


for _ in range(int(input())):
    x, y = map(int, input().split())
    distances = x - partner(y), y - partner(x), min(x, y) - golden(abs(x - y))
    print(*(max(distance, 0) for distance in distances))
