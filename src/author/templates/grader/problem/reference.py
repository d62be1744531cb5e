def largest(n, a):
    return max(a)
