def largest(n, a):
    return max(0, *a)
