# Works out every box from 1 match to n. Stress it with --where "n <= 300 and t <= 50".
for _ in range(int(input())):
    n, k = map(int, input().split())
    lost = set()
    for box in range(1, n + 1):
        moves = range(1, min(k, box - 1) + 1)
        winning = next((take for take in moves if box - take in lost), 0)
        if not winning:
            lost.add(box)
    print(winning)
