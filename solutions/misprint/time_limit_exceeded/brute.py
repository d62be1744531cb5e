# Gives each place on the roller the letter that it printed most often, and counts the misprints.
n, s = int(input()), input()
sizes = []
for p in range(1, n + 1):
    printed = [s[place::p] for place in range(p)]
    if n - sum(max(map(letters.count, set(letters))) for letters in printed) <= 1:
        sizes.append(p)
print(len(sizes))
print(*sizes)
