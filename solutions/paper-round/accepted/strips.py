n = int(input())
houses = {house: tuple(map(int, input().split())) for house in range(1, n + 1)}


def place(house):
    x, y = houses[house]
    strip = x // 1251
    return strip, -y if strip % 2 else y


print(*sorted(houses, key=place))
