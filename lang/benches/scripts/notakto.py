# Both players mark crosses on a grid, and nobody may make three in a line: the count of positions with Grundy value 0.

HEIGHT, WIDTH = 3, 6


def mex(values):
    seen = set(values)
    m = 0
    while m in seen:
        m += 1
    return m


triples = [
    [(r + k * dr) * WIDTH + c + k * dc for k in range(3)]
    for r in range(HEIGHT)
    for c in range(WIDTH)
    for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)]
    if 0 <= r + 2 * dr < HEIGHT and 0 <= c + 2 * dc < WIDTH
]
through = [[[q for q in t if q != p] for t in triples if p in t] for p in range(HEIGHT * WIDTH)]


def safe(g, p):
    return not any(g[a] == "x" and g[b] == "x" for a, b in through[p])


values = {}


def grundy(g):
    if g not in values:
        values[g] = mex(
            grundy(g[:p] + "x" + g[p + 1 :]) for p, x in enumerate(g) if x == "." and safe(g, p)
        )
    return values[g]


grundy("." * (HEIGHT * WIDTH))
print(sum(x == 0 for x in values.values()))
