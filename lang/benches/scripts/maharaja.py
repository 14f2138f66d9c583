# Maharaja Nim, where the piece moves as a queen or a knight: the sum of the rows of its P-positions, found column by column.
from itertools import count

SIZE = 4300
knight = [(1, 2), (2, 1)]
cold, taken_rows, diagonals = set(), set(), set()
for x in range(SIZE):
    y = next(
        y
        for y in count()
        if y not in taken_rows
        and y - x not in diagonals
        and all((x - a, y - b) not in cold for a, b in knight)
    )
    cold.add((x, y))
    taken_rows.add(y)
    diagonals.add(y - x)
print(sum(y for _, y in cold))
