from unriddle import Model, Solution, all_different, check_size, puzzle, turns_and_flips
from unriddle.pictures import Board


def draw(solution: Solution, n: int) -> Board | str:
    if n > 200:
        return f"the queens' columns, row by row: {solution['q']}"
    return Board([["♛" * (c == q) for c in range(n)] for q in solution["q"]], chequered=True)


@puzzle(draw=draw)
def queens(n: int = 8) -> Model:
    """Place n queens so that none attacks another.

    Args:
        n: The number of queens, and the width of the board.

    In the answer, `q[row]` is the column of that row's queen.

    >>> from unriddle import count
    >>> count(queens(8))
    92
    """
    check_size(variables=n, terms=5 * n)
    model = Model()
    q = model.int_array("q", n, 0, n - 1)
    model.add(all_different(q), name="columns")
    model.add(all_different(q[i] + i for i in range(n)), label="rising diagonals")
    model.add(all_different(q[i] - i for i in range(n)), label="falling diagonals")
    model.symmetry(q, pairs=turns_and_flips(n))  # A pair (row, column) is a square.
    return model
