# Clobber on a row, split at the gaps into a sorted list of pieces: how many rows of one length the first player wins as x.
import itertools
from functools import cache


def tidy(pieces):
    return tuple(sorted(min(s, s[::-1]) for s in pieces if "x" in s and "o" in s))


def captures(s, me):
    return [
        (s[:i] + ("." + me if a == me else me + ".") + s[i + 2 :]).split(".")
        for i, (a, b) in enumerate(itertools.pairwise(s))
        if a != b
    ]


@cache
def wins(pieces, me, you):
    return any(
        not wins(tidy([*pieces[:i], *pieces[i + 1 :], *parts]), you, me)
        for i, s in enumerate(pieces)
        for parts in captures(s, me)
    )


def row(n):
    return format(n, "014b").replace("0", "o").replace("1", "x")


print(sum(wins(tidy([row(n)]), "x", "o") for n in range(2**14)))
