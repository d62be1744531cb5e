def largest(n, a):
    return 0
