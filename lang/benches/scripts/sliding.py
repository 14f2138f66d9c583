# A sliding puzzle as a string, by breadth-first search with a map of distances: the sum of the distances from the start.
WIDTH = 5
start = "aaabbcdef."
beside = [
    [j for j in range(len(start)) if abs(i // WIDTH - j // WIDTH) + abs(i % WIDTH - j % WIDTH) == 1]
    for i in range(len(start))
]


def slides(s):
    hole = s.index(".")
    for j in beside[hole]:
        t = list(s)
        t[hole], t[j] = t[j], "."
        yield "".join(t)


distance, frontier, d = {start: 0}, [start], 1
while frontier:
    following = []
    for s in frontier:
        for t in slides(s):
            if t not in distance:
                distance[t] = d
                following.append(t)
    frontier, d = following, d + 1
print(sum(distance.values()))
