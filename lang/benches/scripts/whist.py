# Whist with one suit and open hands: the tricks that the leader takes, summed over many deals.
from functools import cache
from itertools import combinations, islice


def without(hand, i):
    return hand[:i] + hand[i + 1 :]


@cache
def tricks(lead, follow):
    if not lead:
        return 0
    return max(
        min(
            trick(card > reply, without(lead, i), without(follow, j))
            for j, reply in enumerate(follow)
        )
        for i, card in enumerate(lead)
    )


@cache
def trick(won, a, b):
    rank = {card: i for i, card in enumerate(sorted(a + b))}
    a, b = tuple(rank[card] for card in a), tuple(rank[card] for card in b)
    return 1 + tricks(a, b) if won else len(a) - tricks(b, a)


pack = range(2 * 7)
print(
    sum(
        tricks(hand, tuple(card for card in pack if card not in hand))
        for hand in islice(combinations(pack, 7), 1200)
    )
)
