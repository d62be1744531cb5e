# Adds the numbers as text.
a, b = input().split()
print(a + b)
