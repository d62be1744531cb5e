# Finds the first and last clash with Z-functions, and compares what lies between letter for letter.
def matches(s):
    z = [0] * (len(s) + 1)
    s += "$"
    left = right = 0
    for i in range(1, len(s) - 1):
        if i + z[i - left] < right:
            z[i] = z[i - left]
        else:
            left, right = i, max(i, right)
            while s[right] == s[right - i]:
                right += 1
            z[i] = right - i
    return z


def main():
    n, s = int(input()), input()
    heads, tails = matches(s), matches(s[::-1])
    sizes = []
    for p in range(1, n + 1):
        head, tail = heads[p], tails[p]
        unmatched = n - p - head - tail
        if unmatched == p + 1:
            # The turn that starts at the misprint must be the turn before it, once mended.
            wrong = head + p
            if s[head] == s[wrong + p] and s.startswith(s[head + 1 : wrong], wrong + 1):
                sizes.append(p)
        elif unmatched <= 0 or (unmatched == 1 and min(head, tail) < p):
            sizes.append(p)
    print(len(sizes))
    print(" ".join(map(str, sizes)))


main()
