# Merges the smaller choir into the larger, but then looks at all of its members.
n, m = map(int, input().split())
k = [0, *map(int, input().split())]
choir, first = [[i] for i in range(n + 1)], [-1] * (n + 1)
for day in range(1, m + 1):
    small, large = sorted((choir[int(singer)] for singer in input().split()), key=len)
    if small is not large:
        large += small
        for i in large:
            choir[i] = large
            if first[i] == -1 and k[i] <= len(large):
                first[i] = day
print(*first[1:])
