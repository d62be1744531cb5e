number = int(input()) if input() == "spy" else 0
for window, state in enumerate(input()):
    if state == "1":
        number ^= window
print(number)
