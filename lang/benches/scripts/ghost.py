# Superghost on a made-up word list: add a letter at either end, and never finish a word. The count of losing fragments.
from functools import cache


def spell(n):
    letters = []
    while n:
        n, d = divmod(n, 6)
        letters.append(chr(ord("a") + d))
    return "".join(reversed(letters))


words = {spell((i * i * 7919 + i * 104729) % 6**9 + 6**9) for i in range(1, 8000 + 1)}
fragments = {w[i:j] for w in words for i in range(len(w)) for j in range(i + 1, len(w) + 1)}


def longer(s):
    return [t for c in "abcdef" for t in (c + s, s + c) if t in fragments and t not in words]


@cache
def wins(s):
    return any(not wins(t) for t in longer(s))


print(sum(not wins(s) for s in fragments))
