from dataclasses import replace
from itertools import groupby, takewhile

from unriddle import Grid, Model, Solution, all_different, puzzle
from unriddle.formats.pencil import Rows, read_kakuros, read_one
from unriddle.pictures import Board

EXAMPLE = read_one(
    read_kakuros,
    """
    6 6
        -   12,   35,     -   27,   10,
      ,10     0     0 20,12     0     0
      ,33     0     0     0     0     0
        -  6,23     0     0     0    4,
      ,23     0     0     0     0     0
       ,8     0     0    ,5     0     0
    """,
)
WAYS = {"down": (1, 0), "across": (0, 1)}


def draw_clues(clues: Rows) -> Board:
    grid = Grid(clues)
    sums = {cell: clue for cell, clue in grid.clues.items() if isinstance(clue, tuple)}
    givens = {cell: clue for cell, clue in grid.clues.items() if clue and cell not in sums}
    blocked = [cell for cell in grid if cell not in grid.clues]
    return Board(grid.rows(givens), givens=givens, sums=sums, filled=blocked)


def draw(solution: Solution, clues: Rows) -> Board:
    cells = [[digit or None for digit in row] for row in solution["grid"]]
    return replace(draw_clues(clues), cells=cells)


@puzzle(read=read_kakuros, draw=draw, draw_clues=draw_clues)
def kakuro(clues: Rows = EXAMPLE) -> Model:
    """Fill in digits from 1 to 9, so that each run adds up to its clue and repeats none.

    Args:
        clues: A list for each row. A cell is 0 to be filled, a given digit, None if it is blocked,
            or the sums (down, across), of which either may be None.

    >>> from unriddle import solve
    >>> rows = [[None, (4, None), (3, None)], [(None, 3), 0, 0], [(None, 4), 0, 0]]
    >>> solve(kakuro(rows)).solution["grid"]
    [[0, 0, 0], [0, 1, 2], [0, 3, 1]]
    """
    model, grid = Model(), Grid(clues)
    digits = model.int_array("grid", grid.shape, 0, 9)
    white = {cell: clue for cell, clue in grid.clues.items() if not isinstance(clue, tuple)}
    filled = (digits[cell] > 0 if cell in white else digits[cell] == 0 for cell in grid)
    model.add(filled, name="only white cells hold a digit")
    for line in grid.lines:
        runs = (run for is_white, run in groupby(line, white.__contains__) if is_white)
        model.add((all_different(digits[cell] for cell in run) for run in runs), name="no repeats")
    for cell, clue in grid.clues.items():
        if cell not in white:
            for total, (word, way) in zip(clue, WAYS.items(), strict=True):
                if total is not None:
                    run = (
                        digits[each] for each in takewhile(white.__contains__, grid.ray(cell, way))
                    )
                    model.add(sum(run) == total, label=f"{grid.name(cell)} {word} = {total}")
        elif clue:
            model.add(digits[cell] == clue, label=grid.label(cell))
    return model
