n = int(input())
weights = list(map(int, input().split()))
loads, vans = [0, 0], [0] * n
for parcel in sorted(range(n), key=lambda parcel: -weights[parcel]):
    van = loads.index(min(loads))
    loads[van] += weights[parcel]
    vans[parcel] = van + 1
print(*vans)
