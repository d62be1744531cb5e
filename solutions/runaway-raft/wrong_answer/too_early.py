# Starts at time 1, when a head start can pass for speed.
n = int(input())
time = 0
raft = {"p": 1, "v": 1}
for unknown in "vp":
    for bit in reversed(range(20)):
        guess = raft | {unknown: raft[unknown] + 2**bit}
        if guess[unknown] <= n:
            time += 1
            print("?", time, guess["p"] + guess["v"] * time, flush=True)
            if input() == "yes":
                raft = guess
print("!", raft["p"], raft["v"])
