# Silver Dollar on a strip, where a coin slides left and passes no other: the count of P-positions in misère play.
from functools import cache
from itertools import combinations


def slides(coins):
    return [
        coins[:i] + (to,) + coins[i + 1 :]
        for i, (before, at) in enumerate(zip((-1,) + coins, coins, strict=False))
        for to in range(before + 1, at)
    ]


@cache
def wins(coins):
    options = slides(coins)
    return not options or not all(map(wins, options))


print(sum(not wins(coins) for coins in combinations(range(27), 5)))
