def largest(n, a):
    return sorted(a)[n - 1]
