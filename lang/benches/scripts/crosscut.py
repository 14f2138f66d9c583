# Remove a row of a rectangle, a column, or one of each, and play on in the pieces: the sum of the Grundy values.
from functools import cache


def mex(values):
    seen = set(values)
    m = 0
    while m in seen:
        m += 1
    return m


@cache
def g(a, b):
    if a == 0 or b == 0:
        return 0
    if a > b:
        return g(b, a)
    down, across = range((a + 1) // 2), range((b + 1) // 2)
    return mex(
        [g(i, b) ^ g(a - 1 - i, b) for i in down]
        + [g(a, j) ^ g(a, b - 1 - j) for j in across]
        + [
            g(i, j) ^ g(i, b - 1 - j) ^ g(a - 1 - i, j) ^ g(a - 1 - i, b - 1 - j)
            for i in down
            for j in across
        ]
    )


print(sum(g(a, b) for a in range(1, 70 + 1) for b in range(a, 70 + 1)))
