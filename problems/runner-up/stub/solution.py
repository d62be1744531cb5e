def runner_up(n, heavier):
    return 1 if heavier(0, 1) else 0
