# Tries every seed, and every reply to it, before each move. Stress it with --where "n <= 7".
def legal(bag, theirs):
    def grabbing(least):
        return [s for s in range(least, n + 1) if not theirs or any(s + t in bag for t in theirs)]

    return grabbing(-n if rules == "signed" else 0) or grabbing(-n)


def after(seed, bag, mine, theirs, lead):
    """The game as the other player then sees it."""
    grabbed = bag & {seed + other for other in theirs}
    return bag - grabbed, theirs, mine | {seed}, -lead - len(grabbed)


def result(bag, mine, theirs, lead):
    """1 if the player to move wins, 0 for a draw, and -1 for a loss."""
    if not bag:
        return (lead > 0) - (lead < 0)
    seeds = legal(bag, theirs)
    best = -1 if seeds else 1
    for seed in seeds:
        best = max(best, -result(*after(seed, bag, mine, theirs, lead)))
        if best == 1:
            break
    return best


size, rules = input().split()
n = int(size)
game = set(range(1, n + 1)), set(), set(), 0
my_turn = True
while seeds := legal(game[0], game[2]):
    if my_turn:
        seed = next(seed for seed in seeds if result(*after(seed, *game)) == -1)
        print(seed, flush=True)
    else:
        seed = int(input())
    game, my_turn = after(seed, *game), not my_turn
