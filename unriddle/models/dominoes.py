from unriddle import Grid, Model, ModelError, Solution, check_size, puzzle, tiling, turns_and_flips
from unriddle.pictures import Board


def draw(solution: Solution, rows: int, cols: int | None) -> Board:
    cells = [[""] * (cols or rows) for _ in range(rows)]
    tiles = []
    for name, (down, across), ends in ("across", (0, 1), "◀▶"), ("down", (1, 0), "▲▼"):
        for r, row in enumerate(solution[name]):
            for c in (c for c, laid in enumerate(row) if laid):
                cells[r][c], cells[r + down][c + across] = ends[0], ends[1]
                tiles.append(("", [(r, c), (r + down, c + across)]))
    return Board(cells, cages=tiles)


@puzzle(draw=draw)
def dominoes(rows: int = 8, cols: int | None = None) -> Model:
    """Cover a board with dominoes.

    In "across" and "down", a 1 marks the left or the upper square of a domino that lies that way.

    Args:
        rows, cols: The board's size. It is square unless `cols` is given.

    >>> from unriddle import count
    >>> count(dominoes(4))
    36
    """
    cols = rows if cols is None else cols
    if min(rows, cols) < 1:
        raise ModelError(f"a board of {rows} by {cols} has no squares: give sizes of 1 or more")
    check_size(variables=2 * rows * cols)
    model, pieces = Model(), {"across": "XX", "down": "X/X"}
    across = model.bool_array("across", (rows, cols - 1))
    down = model.bool_array("down", (rows - 1, cols))
    board, into = Grid.blank(rows, cols), {"across": across, "down": down}
    laid = tiling(model, board, pieces, turn=False, reuse=True, into=into)
    model.symmetry(laid, places=turns_and_flips(rows, cols))
    return model
