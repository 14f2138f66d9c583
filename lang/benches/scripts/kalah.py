# Kalah without captures, by alpha-beta search to a fixed depth: the first player's lead in seeds.
from functools import cache

PITS = 6


def sow(board, i):
    b = list(board)
    b[i] = 0
    for k in range(1, board[i] + 1):
        b[(i + k) % (2 * PITS + 1)] += 1
    return tuple(b)


def flip(board):
    return board[PITS + 1 :] + board[: PITS + 1]


@cache
def search(board, depth, alpha, beta):
    legal = [i for i in range(PITS) if board[i] > 0]
    if depth == 0 or not legal:
        return board[PITS] - board[-1]
    best = alpha
    for i in legal:
        if best >= beta:
            break
        if (i + board[i]) % (2 * PITS + 1) == PITS:
            best = max(best, search(sow(board, i), depth - 1, best, beta))
        else:
            best = max(best, -search(flip(sow(board, i)), depth - 1, -beta, -best))
    return best


print(sum(search(((seeds,) * PITS + (0,)) * 2, 8, -100, 100) for seeds in range(1, 8 + 1)))
