# Juniper Green: name an unused divisor or multiple of the last number. The count of winning even openings.
from functools import cache


def openings(n):
    linked = {
        a: [b for b in range(1, n + 1) if b != a and (a % b == 0 or b % a == 0)]
        for a in range(1, n + 1)
    }

    @cache
    def wins(at, used):
        return any(b not in used and not wins(b, used | {b}) for b in linked[at])

    return sum(not wins(a, frozenset([a])) for a in range(2, n + 1, 2))


print(sum(map(openings, range(2, 25 + 1))))
