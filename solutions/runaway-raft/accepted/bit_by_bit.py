# Late on, the n * n rafts keep one order. Finds this raft's place in it, from the highest bit down.
n = int(input())
rank = 0
for bit in reversed(range(40)):
    speed, start = divmod(rank + 2**bit, n)
    if speed < n:
        time = 10**9 - bit
        print("?", time, start + 1 + (speed + 1) * time, flush=True)
        if input() == "yes":
            rank += 2**bit
print("!", rank % n + 1, rank // n + 1)
