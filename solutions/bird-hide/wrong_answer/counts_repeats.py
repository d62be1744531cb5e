# Believes in a species once more for each sighting after the first.
n, k = map(int, input().split())
s = list(map(int, input().split()))
counts = [0] * 100001
start = repeats = total = 0
for species in s:
    repeats += counts[species] > 0
    counts[species] += 1
    while repeats >= k:
        counts[s[start]] -= 1
        repeats -= counts[s[start]] > 0
        start += 1
    total += start
print(total)
