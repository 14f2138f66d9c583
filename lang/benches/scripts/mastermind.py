# Knuth's minimax strategy for Mastermind, guessing only possible codes: the total number of guesses over all secrets.
from collections import Counter, defaultdict
from itertools import product

colours = range(6)


def marks(guess, secret):
    black = sum(a == b for a, b in zip(guess, secret, strict=False))
    return black, sum(min(guess.count(x), secret.count(x)) for x in colours) - black


def worst(guess, pool):
    return max(Counter(marks(guess, s) for s in pool).values())


def guesses(pool):
    guess = min(pool[:60], key=lambda g: worst(g, pool))
    groups = defaultdict(list)
    for s in pool:
        groups[marks(guess, s)].append(s)
    return len(pool) + sum(guesses(group) for (black, _), group in groups.items() if black < 4)


print(guesses(list(product(colours, repeat=4))))
