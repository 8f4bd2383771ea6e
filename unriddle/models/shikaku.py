from collections.abc import Collection, Iterator
from functools import cache

from unriddle import Grid, Model, ModelError, Solution, any_of, partition, puzzle
from unriddle.formats.pencil import MAX_SIDE, Rows, grid_reader, read_one, write_rows
from unriddle.formats.puzzlink import grid_address
from unriddle.models._layouts import Cell, chances, into_rectangles, seeds
from unriddle.pictures import Board

CLUES = range(1, MAX_SIDE**2 + 1), "?"
#: It takes a file's lines, and yields the clues of each Shikaku there.
read_shikakus = grid_reader(*CLUES)
EXAMPLE = read_one(
    read_shikakus,
    """
    .  . . 2 . . 3
    .  . . . . . 3
    . 12 . . . 4 .
    .  . . 8 . . .
    5  . . . . . 2
    2  . . . . . 4
    .  . 2 2 . . .
    """,
)


def rectangles(grid: Grid, areas: dict[Cell, Collection[int]]) -> dict[Cell, Iterator[list[Cell]]]:
    """For each clue, those that have one of its areas, and hold it and no other."""
    rows, columns = grid.shape
    clues = sum(1 << r * columns + c for r, c in grid.clues)  # A bit for each cell.

    @cache
    def blocks(area: int) -> list[tuple[int, int, int]]:
        """The height, width and bits of each."""
        sides = ((h, area // h) for h in range(1, min(rows, area) + 1) if area % h == 0)
        fitting = ((h, w) for h, w in sides if w <= columns)
        return [(h, w, sum(2**w - 1 << r * columns for r in range(h))) for h, w in fitting]

    def around(r: int, c: int) -> Iterator[list[Cell]]:
        others = clues ^ 1 << r * columns + c
        for height, width, bits in (block for area in areas[r, c] for block in blocks(area)):
            lefts = range(max(c - width + 1, 0), min(c, columns - width) + 1)
            for top in range(max(r - height + 1, 0), min(r, rows - height) + 1):
                for left in lefts:
                    if not others & bits << top * columns + left:
                        band = grid.lines[top : top + height]
                        yield [cell for row in band for cell in row[left : left + width]]

    return {cell: around(*cell) for cell in areas}


def draw_clues(clues: Rows) -> Board:
    return Board(clues)


def draw(solution: Solution, clues: Rows) -> Board:
    return Board(clues, regions=solution["grid"])


def read_off(solution: Solution, shape: tuple[int, int]) -> Rows:
    grid, rngs = Grid.blank(*shape), chances(solution)
    return grid.rows({rngs[x[0]].choice(x): len(x) for x in into_rectangles(grid, rngs)})


@puzzle(
    read=read_shikakus,
    address=grid_address("shikaku", *CLUES),
    write=write_rows,
    draw=draw,
    draw_clues=draw_clues,
    answers=seeds,
    clues=read_off,
)
def shikaku(clues: Rows = EXAMPLE) -> Model:
    """Cut the grid into rectangles that each hold one clue, which is their area.

    Args:
        clues: A list for each row, of areas, "?" for any area, or None.

    In a file, a clue is an area, or `?`. If the areas do not add up to the grid's, `explain` says
    which one could be changed to repair it. Otherwise it tries only the areas that are given, so a
    clue that it says can go is not one that could be rubbed out.

    The answer is `grid`, which numbers the rectangles from 1, in the order of their clues.

    >>> from unriddle import solve
    >>> solve(shikaku([[None, None, 2], [4, None, None]])).solution["grid"]
    [[2, 2, 1], [2, 2, 1]]
    """
    model, grid = Model(), Grid(clues)
    given = {cell: area for cell, area in grid.clues.items() if area != "?"}
    if odd := [cell for cell, area in given.items() if area not in CLUES[0]]:
        raise ModelError(
            f'{grid.label(odd[0])} is no area: write a number, "?", or None for a blank'
        )
    # What the numbers leave over goes to any "?". With none, one of the numbers is out by so much.
    spare, unknown = len(grid) - sum(given.values()), len(grid.clues) - len(given)
    areas: dict[Cell, Collection[int]]
    areas = dict.fromkeys(grid.clues, range(1, spare + 1) if unknown > 1 else [spare])
    areas |= {cell: {area, area if unknown else area + spare} for cell, area in given.items()}
    labels = {cell: grid.label(cell) for cell in grid.clues}
    cut = partition(model, grid, rectangles(grid, areas), labels=labels)
    for cell, area in given.items() if spare else ():
        wrong = (taken for cells, taken in cut.choices(cell).items() if len(cells) != area)
        model.add(~any_of(wrong), label=labels[cell])
    return model
