# Hexapawn on a wider board, with each side's pawns as a sorted list: the count of followers that the next player wins.

RANKS, FILES = 4, 4


def advances(mine, theirs, ahead):
    result = []
    for i, (r, c) in enumerate(mine):
        for side in (-1, 0, 1):
            to = (r + ahead, c + side)
            if (to not in mine and to not in theirs) if side == 0 else to in theirs:
                result.append(
                    (
                        tuple(sorted(mine[:i] + (to,) + mine[i + 1 :])),
                        tuple(q for q in theirs if q != to),
                    )
                )
    return result


def over(white, black):
    return any(r == RANKS - 1 for r, _ in white) or any(r == 0 for r, _ in black)


outcomes = {}


def outcome(white, black):
    """Whether Left wins going first, and whether Right does."""
    if (white, black) not in outcomes:
        ended = over(white, black)
        left = [] if ended else [outcome(w, b) for w, b in advances(white, black, 1)]
        right = [] if ended else [outcome(w, b) for b, w in advances(black, white, -1)]
        outcomes[white, black] = (any(not r for _, r in left), any(not l for l, _ in right))
    return outcomes[white, black]


outcome(tuple((0, c) for c in range(FILES)), tuple((RANKS - 1, c) for c in range(FILES)))
print(sum(l and r for l, r in outcomes.values()))
