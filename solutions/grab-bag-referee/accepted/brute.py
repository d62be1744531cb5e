# Sets every number in the bag against every seed of the opponent, to learn if any seed would grab.
def grabs(seed, theirs):
    return bag.intersection([seed + other for other in theirs])


def can_grab(least, theirs):
    return any(least <= number - other <= n for number in bag for other in theirs)


def is_legal(seed, theirs):
    if abs(seed) > n or (theirs and not grabs(seed, theirs)):
        return False
    if seed >= 0 or rules == "signed":
        return True
    return bool(theirs) and not can_grab(0, theirs)


size, rules = input().split()
n, m = int(size), int(input())
bag = set(range(1, n + 1))
seeds, counts = [[], []], [0, 0]
for index, seed in enumerate(map(int, input().split())):
    me, theirs = index % 2, seeds[1 - index % 2]
    if not is_legal(seed, theirs):
        print("illegal", index + 1)
        break
    grabbed = grabs(seed, theirs)
    bag -= grabbed
    counts[me] += len(grabbed)
    seeds[me].append(seed)
else:
    a, b = counts
    if not bag:
        print(a, b, "A" if a > b else "B" if b > a else "draw")
    elif can_grab(-n, seeds[1 - m % 2]):
        print(a, b, "unfinished")
    else:
        print(a, b, "AB"[m % 2])
