from unriddle import Grid, Model, ModelError, Solution, puzzle
from unriddle.formats.pencil import read_one
from unriddle.models.minesweeper.reading import Minefield, read_minefields
from unriddle.pictures import Board

EXAMPLE = read_one(
    read_minefields,
    """
    8 8 10
    0 0 1 - - - - -
    0 0 1 - - - - -
    0 1 2 - - - - -
    0 1 - - 2 - - -
    1 2 2 - - - 3 -
    - - 1 1 2 - - -
    - - - - - - - -
    - - - - - - - -
    """,
)


def field_of(position: Minefield, mines: int | None) -> Minefield:
    field = position if isinstance(position, Minefield) else Minefield(position)
    if None not in (mines, field.mines) and mines != field.mines:
        raise ModelError(f"this position has {field.mines} mines, not {mines}: leave mines= out")
    return field if mines is None else field._replace(mines=mines)


def draw_clues(position: Minefield, mines: int | None) -> Board:
    cells, total = field_of(position, mines)
    caption = "" if total is None else f"{total} mine{'s' * (total != 1)} in all"
    return Board(cells, caption=caption)


def draw(solution: Solution, position: Minefield) -> Board:
    grid, mined = Grid(field_of(position, None).cells), solution["mines"]
    cells = {(r, c): "*" for r, c in grid if mined[r][c]} | grid.clues
    return Board(grid.rows(cells), givens=grid.clues)


@puzzle(read=read_minefields, draw=draw, draw_clues=draw_clues)
def minesweeper(position: Minefield = EXAMPLE, mines: int | None = None) -> Model:
    """Lay the mines. A number counts those in the eight cells around it, and is no mine itself.

    Args:
        position: A list for each row, of 0 to 8, "*" for a known mine, or None for a covered cell.
        mines: How many there are in all, if that is known and the position does not say.

    In a file, an opened cell is `0` to `8`; a known mine is `*` or `F`; and a covered cell is a
    blank, `?` or `#`. A first line `ROWS COLS MINES` says how many there are in all. A board with
    no `0` and two marks for covered cells is refused if its blanks could be opened ones.

    The answer is the array `mines`.

    >>> from unriddle import marginals
    >>> marginals(minesweeper([[None, 1, None, None]], mines=2))["mines"]
    [[{0: 1, 1: 1}, {0: 2}, {0: 1, 1: 1}, {1: 2}]]
    """
    cells, total = field_of(position, mines)
    model, grid = Model(), Grid(cells)
    mined = model.bool_array("mines", grid.shape)
    for cell, clue in grid.clues.items():
        around = sum(mined[near] for near in grid.neighbours(cell, diagonal=True))
        rules = [mined[cell]] if clue == "*" else [~mined[cell], around == clue]
        model.add(rules, label=grid.label(cell))
    if total is not None:
        model.add(mined.sum() == total, label=f"{total} in all")
    model.symmetry(mined, places=grid.symmetries())
    return model
