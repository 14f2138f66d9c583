# The colouring game with three colours on a labelled grid graph: the sum of the Grundy values after each opening of three moves.
from functools import cache

ROWS, COLS = 2, 5


def mex(values):
    seen = set(values)
    m = 0
    while m in seen:
        m += 1
    return m


neighbours = [
    [
        a * COLS + b
        for a, b in [(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)]
        if 0 <= a < ROWS and 0 <= b < COLS
    ]
    for r in range(ROWS)
    for c in range(COLS)
]


def free(labels, u):
    return {1, 2, 3} - {labels[w] for w in neighbours[u]}


def paint(labels):
    return [
        labels[:u] + (colour,) + labels[u + 1 :]
        for u, x in enumerate(labels)
        if x == 0
        for colour in free(labels, u)
    ]


@cache
def grundy(labels):
    return mex(map(grundy, paint(labels)))


print(sum(grundy(c) for a in paint((0,) * (ROWS * COLS)) for b in paint(a) for c in paint(b)))
