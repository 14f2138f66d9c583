# Dots and Boxes with the drawn lines as a bit mask: the first player's net score, summed over some opening lines.
from functools import cache

HIGH, WIDE = 2, 3


def across(r, c):
    return 1 << (r * WIDE + c)


def upright(r, c):
    return 1 << ((HIGH + 1) * WIDE + r * (WIDE + 1) + c)


boxes = [
    across(r, c) + across(r + 1, c) + upright(r, c) + upright(r, c + 1)
    for r in range(HIGH)
    for c in range(WIDE)
]
bits = [1 << i for i in range(2 * HIGH * WIDE + HIGH + WIDE)]
sides = [(bit, [box for box in boxes if box & bit]) for bit in bits]


@cache
def net(drawn):
    scores = []
    for bit, touched in sides:
        if not drawn & bit:
            now = drawn + bit
            won = sum(now & box == box for box in touched)
            scores.append(won + net(now) if won else -net(now))
    return max(scores, default=0)


print(sum(-net(bit) for bit in bits[:2]))
