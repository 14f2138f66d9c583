# Chip-firing on a grid, with the chips in a map: how many firings it takes for a pile in the middle to settle.
from collections import defaultdict


def around(p):
    x, y = p
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


chips = defaultdict(int, {(0, 0): 4300})
firings = 0
while ready := [p for p, k in chips.items() if k >= 4]:
    firings += len(ready)
    for p in ready:
        chips[p] -= 4
        for q in around(p):
            chips[q] += 1
print(firings)
