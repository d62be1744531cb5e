# Works out every heap from 1 stone to n. A move reaches only the last three.
# Stress it with --where "n <= 10^4".
recent = [False]
for _ in range(int(input())):
    recent = [*recent[-2:], not all(recent)]
print(recent[-1])
