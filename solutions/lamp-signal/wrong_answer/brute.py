# Searches for a meaning for each row of windows, which ends in time only --where "k <= 2".
secret = int(input()) if input() == "spy" else None
text = input()
n, row = len(text), int(text[::-1], 2)
meanings = []


def search():
    """Rows that differ in two windows are reached from one row, so their meanings must differ."""
    new = len(meanings)
    taken = {meanings[old] for old in range(new) if bin(old ^ new).count("1") == 2}
    for meaning in sorted(set(range(n)) - taken):
        meanings.append(meaning)
        if len(meanings) == 2**n or search():
            return True
        meanings.pop()
    return False


if n > 4 or not search():
    print(0)
elif secret is None:
    print(meanings[row])
else:
    print(next(window for window in range(n) if meanings[row ^ 1 << window] == secret))
