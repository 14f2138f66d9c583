# Subtract one of the heap's own digits, or their sum: the longest gap between P-positions, plus their number.
import itertools


def mex(values):
    seen = set(values)
    m = 0
    while m in seen:
        m += 1
    return m


def takes(n):
    ds = [d for d in map(int, str(n)) if d > 0]
    return set(ds + [sum(ds)])


values = [0]
for n in range(1, 200000 + 1):
    values.append(mex(values[n - d] for d in takes(n)))
cold = [n for n, g in enumerate(values) if g == 0]
print(max(b - a for a, b in itertools.pairwise(cold)) + len(cold))
