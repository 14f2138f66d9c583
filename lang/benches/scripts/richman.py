# Richman values, as exact fractions, of a race on two heaps in which Left wants the first emptied: how many exceed one half.
from fractions import Fraction
from functools import cache


def steps(a, b):
    return [(a - k, b) for k in (1, 2, 5) if k <= a] + [(a, b - k) for k in (1, 3, 4) if k <= b]


@cache
def price(a, b):
    if a == 0:
        return Fraction(0)
    if b == 0:
        return Fraction(1)
    prices = [price(x, y) for x, y in steps(a, b)]
    return (min(prices) + max(prices)) / 2


half = Fraction(1, 2)
print(sum(price(a, b) > half for a in range(1, 220 + 1) for b in range(1, 220 + 1)))
