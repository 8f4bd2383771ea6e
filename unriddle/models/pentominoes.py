from collections import Counter
from collections.abc import Iterable, Iterator

from unriddle import Grid, Model, ModelError, Solution, check_size, puzzle, tiling
from unriddle.formats.pencil import Rows, grid_reader, read_one
from unriddle.pictures import Board

AREA = 60


def read_pentomino_boards(lines: Iterable[str]) -> Iterator[list[list[bool]] | ModelError]:
    """Rows that are True where a cell is to be covered.

    Those are the x's or the #'s; unless it is the blanks, and not those, that number 60.

    Args:
        lines: The lines of a file.

    >>> list(read_pentomino_boards(["xx.", ".xx"]))
    [[[True, True, False], [False, True, True]]]
    """
    for rows in grid_reader("x", {"#": "x"})(lines):
        if isinstance(rows, ModelError):
            yield rows
            continue
        counts = Counter(cell for row in rows for cell in row)
        covered = None if counts[None] == AREA != counts["x"] else "x"
        yield [[cell == covered for cell in row] for row in rows]


EXAMPLE = read_one(
    read_pentomino_boards,
    """
    - x x - x x x x x -
    - x x x x - x x x -
    x x x - x x x - x x
    x x x x x x x x - -
    - - x x x x x x x x
    x x - x x x - x x x
    - x x x - x x x x -
    - x x x x x x - x -
    """,
)

#: Their usual letters, and their shapes, row by row.
PIECES = {
    "F": ".xx/xx./.x.",
    "I": "xxxxx",
    "L": "xxxx/x...",
    "N": "xx../.xxx",
    "P": "xxx/xx.",
    "T": "xxx/.x./.x.",
    "U": "x.x/xxx",
    "V": "x../x../xxx",
    "W": "x../xx./.xx",
    "X": ".x./xxx/.x.",
    "Y": "xxxx/.x..",
    "Z": "xx./.x./.xx",
}


def grid_of(board: Rows | None, rows: int | None, cols: int | None) -> Grid:
    if rows is None and cols is None:
        board = EXAMPLE if board is None else board
        return Grid([[cell or None for cell in row] for row in board])
    if board is not None or rows is None or cols is None or min(rows, cols) < 1:
        raise ModelError("give either a board, or both of its sides, as in rows=6 cols=10")
    check_size(variables=rows * cols)
    return Grid([[True] * cols] * rows)


def draw_clues(board: Rows | None, rows: int | None, cols: int | None) -> Board:
    grid = grid_of(board, rows, cols)
    return Board(grid.rows({}), regions=grid.rows(grid.clues), coloured=True)


def draw(solution: Solution) -> Board:
    letters = [[[None, *PIECES][number] for number in row] for row in solution["grid"]]
    return Board(letters, regions=letters, coloured=True)


@puzzle(read=read_pentomino_boards, draw=draw, draw_clues=draw_clues)
def pentominoes(
    board: Rows | None = None, rows: int | None = None, cols: int | None = None
) -> Model:
    """Cover a board with the twelve pentominoes, which may be turned or flipped.

    In "grid", the pieces F I L N P T U V W X Y Z are 1 to 12, and 0 is off the board.

    Args:
        board: A list for each row, with True for each cell that is to be covered.
        rows, cols: In place of that, the sides of a rectangle.

    In a file, `x` or `#` marks a cell to be covered. But if the blanks number 60 and the marks do
    not, the marks are holes.

    >>> from unriddle import solve
    >>> [solve(pentominoes(rows=n, cols=60 // n)).status for n in (2, 6)]
    ['unsatisfiable', 'solved']
    """
    model, grid = Model(), grid_of(board, rows, cols)
    pieces = model.int_array("grid", grid.shape, 0, len(PIECES))
    tiling(model, grid.clues, PIECES, into=pieces)
    model.symmetry(pieces, places=grid.symmetries())
    return model
