# Undirected edge geography on a grid with some diagonals, with the unused edges as a set: the sum of the Grundy values over all starts.
from functools import cache


def mex(values):
    seen = set(values)
    m = 0
    while m in seen:
        m += 1
    return m


links = frozenset(
    ((r, c), (r + a, c + b))
    for r in range(3)
    for c in range(4)
    for a, b in [(0, 1), (1, 0), (1, 1)]
    if r + a < 3 and c + b < 4 and (a != b or c != 1)
)


def other(edge, at):
    a, b = edge
    return b if a == at else a


@cache
def grundy(at, unused):
    return mex(grundy(other(e, at), unused - {e}) for e in unused if at in e)


print(sum(grundy((r, c), links) for r in range(3) for c in range(4)))
