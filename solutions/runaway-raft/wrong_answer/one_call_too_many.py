# Searches 41 bits, where 40 are enough.
n = int(input())
rank = 0
for bit in range(40, -1, -1):
    speed, start = divmod(rank | 1 << bit, n)
    time = n + 40 - bit
    print("?", time, start + 1 + (speed + 1) * time, flush=True)
    rank |= (input() == "yes") << bit
print("!", rank % n + 1, rank // n + 1)
