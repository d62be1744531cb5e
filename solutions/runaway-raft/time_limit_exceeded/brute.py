# Goes through every raft that fits the calls so far, and asks about the middle one.
# Stress it with --where "n <= 30".
n = int(input())
calls = []


def possible():
    for p in range(1, n + 1):
        for v in range(1, n + 1):
            if all((p + v * t >= x) == reached for t, x, reached in calls):
                yield p, v


while (left := sum(1 for _ in possible())) > 1:
    time = n + len(calls)
    places = sorted(p + v * time for p, v in possible())
    print("?", time, places[left // 2], flush=True)
    calls.append((time, places[left // 2], input() == "yes"))
print("!", *next(possible()))
