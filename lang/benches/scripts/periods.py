# Subtraction games with three moves: the sum of the periods of their Grundy values, found when a window of values repeats.
from itertools import combinations
from math import gcd


def mex(values):
    seen = set(values)
    m = 0
    while m in seen:
        m += 1
    return m


def cycle_length(moves):
    width = max(moves)
    # No Grundy value here reaches 9, so it stands for a heap below 0.
    window, seen = (9,) * width, {}
    while window not in seen:
        seen[window] = len(seen)
        window = window[1:] + (mex(window[width - k] for k in moves),)
    return len(seen) - seen[window]


print(sum(cycle_length(s) for s in combinations(range(1, 32 + 1), 3) if gcd(*s) == 1))
