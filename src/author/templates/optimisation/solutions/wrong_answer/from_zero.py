print(*(parcel % 2 for parcel in range(int(input()))))
