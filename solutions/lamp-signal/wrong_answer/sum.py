# Switching a lamp off subtracts, and this only adds.
secret = int(input()) if input() == "spy" else None
row = input()
total = sum(window for window, state in enumerate(row) if state == "1")
print((total if secret is None else secret - total) % len(row))
