# A move swaps two entries of a permutation that are out of order and at most five apart: a checksum of the tally of Grundy values.
from collections import Counter
from functools import cache
from itertools import permutations


def mex(values):
    seen = set(values)
    m = 0
    while m in seen:
        m += 1
    return m


def swap(p, i, j):
    q = list(p)
    q[i], q[j] = q[j], q[i]
    return tuple(q)


@cache
def grundy(p):
    return mex(
        grundy(swap(p, i, j))
        for i in range(len(p))
        for j in range(i + 1, min(i + 6, len(p)))
        if p[i] > p[j]
    )


spread = Counter(map(grundy, permutations(range(1, 8 + 1))))
ranked = sorted(spread.items(), key=lambda pair: (-pair[1], pair[0]))
print(sum(rank * value for rank, (value, _) in enumerate(ranked, 1)) + max(spread.values()))
