# Marks each species' last sighting but one. An extract must reach back to the k-th latest mark.
def main():
    n, k = map(int, input().split())
    last, mark, marked = {}, {}, [False] * n
    start = marks_from_start = total = 0
    for place, species in enumerate(input().split()):
        if species in mark:
            marked[mark[species]] = False
            marks_from_start -= mark[species] >= start
        if species in last:
            mark[species] = last[species]
            marked[last[species]] = True
            marks_from_start += last[species] >= start
        last[species] = place
        while marks_from_start == k:
            marks_from_start -= marked[start]
            start += 1
        total += start
    print(total)


main()
