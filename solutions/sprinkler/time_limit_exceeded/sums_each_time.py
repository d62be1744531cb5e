# Skips the whole laps, but adds up the rest afresh for each bill.
n, q = map(int, input().split())
a = list(map(int, input().split()))
lap = a + a[-2:0:-1]
whole = sum(lap)


def used(minutes):
    return minutes // len(lap) * whole + sum(lap[: minutes % len(lap)])


for _ in range(q):
    first, last = map(int, input().split())
    print(used(last) - used(first - 1))
