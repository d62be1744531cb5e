import sys

from solution import runner_up


def main():
    n, extra, *weights = map(int, sys.stdin.read().split())
    left = n + extra

    def heavier(i, j):
        nonlocal left
        left -= 1
        if left < 0 or not (0 <= i < n and 0 <= j < n):
            print("too many weighings" if left < 0 else "there is no such marrow")
            sys.exit()
        return weights[i] > weights[j]

    print(runner_up(n, heavier))


main()
