# Sums over divisors, and undoes that, one prime at a time.
MODULUS = 10**9 + 7


def main():
    n, k, m = map(int, input().split())
    count = [0] * (m + 1)
    for period in map(int, input().split()):
        count[period] += 1
    primes, composite = [], bytearray(m + 1)
    for p in range(2, m + 1):
        if not composite[p]:
            primes.append(p)
            for d in range(1, m // p + 1):
                composite[d * p] = True
                count[d * p] += count[d]

    # c choose k is the product of j / (j - k) for j from k + 1 to c.
    wanted, choose = set(count), {k: 1}
    top = bottom = 1
    for c in range(k + 1, n + 1):
        top, bottom = top * c % MODULUS, bottom * (c - k) % MODULUS
        if c in wanted:
            choose[c] = top * pow(bottom, -1, MODULUS)
    new = [choose.get(c, 0) for c in count]
    for p in primes:
        for d in range(m // p, 0, -1):
            new[d * p] -= new[d]
    print(" ".join(str(choruses % MODULUS) for choruses in new[1:]))


main()
