from unriddle import (
    Expr,
    Model,
    ModelError,
    Solution,
    check_size,
    puzzle,
)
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
    model = Model()
    across = model.bool_array("across", (rows, cols - 1)).tolist()
    down = model.bool_array("down", (rows - 1, cols)).tolist()

    def covering(r: int, c: int) -> Expr | int:
        """How many dominoes end on this square, or start there."""
        standing = [row[c] for row in down[max(r - 1, 0) : r + 1]]
        return sum(across[r][max(c - 1, 0) : c + 1] + standing)

    model.add(covering(r, c) == 1 for r in range(rows) for c in range(cols))
    grids = [across, down]
    model.symmetry(grids, [grid[::-1] for grid in grids])
    model.symmetry(grids, [[row[::-1] for row in grid] for grid in grids])
    if rows == cols > 1:
        model.symmetry(grids, [zip(*grid, strict=True) for grid in grids[::-1]])
    return model
