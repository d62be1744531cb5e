part, text = input().split()
print("a" * (int(text) + 1) if part == "encode" else len(text) - 1)
