# Lists the lost squares up to 10^5, and looks past the end of that list in the last group.
partner, nearer = {}, []
for a in range(10**5 + 1):
    if a not in partner:
        b = a + len(nearer)
        partner[a], partner[b] = b, a
        nearer.append(a)
for _ in range(int(input())):
    x, y = map(int, input().split())
    k = abs(x - y)
    diagonal = min(x, y) - nearer[k] if k < len(nearer) else 0
    print(max(x - partner[y], 0), max(y - partner[x], 0), max(diagonal, 0))
