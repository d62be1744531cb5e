print(*(parcel % 2 + 1 for parcel in range(int(input()))))
