# Works out every heap from 1 stone to n. A move reaches only the last three.
# Stress it with --where "n <= 10^4".
def canWinNim(n: int) -> bool:
    recent = [False]
    for _ in range(n):
        recent = [*recent[-2:], not all(recent)]
    return recent[-1]
