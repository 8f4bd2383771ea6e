from dataclasses import replace
from itertools import islice, pairwise

from unriddle import (
    Condition,
    Grid,
    Model,
    ModelError,
    Solution,
    all_of,
    any_of,
    optional,
    puzzle,
    simple_cycle,
)
from unriddle.formats.pencil import Rows, grid_reader, read_one, write_rows
from unriddle.formats.puzzlink import grid_address
from unriddle.pictures import Board

#: It takes a file's lines, and yields the pearls of each Masyu there.
read_masyus = grid_reader("w", "b", {"○": "w", "●": "b", "1": "w", "2": "b", "0": None})
EXAMPLE = read_one(
    read_masyus,
    """
    - w - - w - -
    - - - w - - -
    - - - w w - -
    w - - b - - -
    w - - - - - b
    - - - - - - -
    - - w - - - -
    """,
)

AXES = [(0, 1), (0, -1)], [(1, 0), (-1, 0)]


def draw_clues(pearls: Rows) -> Board:
    grid = Grid(pearls)
    return Board(grid.rows({}), pearls=grid.clues)


def draw(solution: Solution, pearls: Rows) -> Board:
    loop = solution["loop"]
    return replace(draw_clues(pearls), lines=[[*loop, loop[0]]])


def read_off(solution: Solution, shape: tuple[int, int]) -> Rows:
    loop, pearls = solution["loop"], {}
    ends = zip([loop[-1], *loop], [*loop[1:], loop[0]], strict=False)
    straight = [before[0] == after[0] or before[1] == after[1] for before, after in ends]
    for at, cell in enumerate(loop):
        if straight[at] != (straight[at - 1] and straight[(at + 1) % len(loop)]):
            pearls[cell] = optional("w" if straight[at] else "b")
    return Grid.blank(*shape).rows(pearls)


@puzzle(
    read=read_masyus,
    address=grid_address("mashu masyu pearl", "w", "b", packing="circles"),
    write=write_rows,
    draw=draw,
    draw_clues=draw_clues,
    clues=read_off,
)
def masyu(pearls: Rows = EXAMPLE) -> Model:
    """Draw one loop through cells, and through every pearl.

    It goes straight at a white pearl, and turns in at least one of the cells on either side.
    It turns at a black pearl, and goes straight in both.

    Args:
        pearls: A list for each row, of "w", "b" or None.

    In a file, a white pearl is `w`, `○` or `1`, and a black one is `b`, `●` or `2`. There, `0` is a
    blank too. The answer is the route `loop`, over cells.

    >>> from unriddle import solve
    >>> solve(masyu([[None, "w", None], [None] * 3])).solution["loop"]
    [(0, 0), (0, 1), (0, 2), (1, 2), (1, 1), (1, 0)]
    """
    model, grid = Model(), Grid(pearls)
    loop = simple_cycle(model, grid.graph(), name="loop")

    def runs(cell: tuple[int, int], way: tuple[int, int], steps: int) -> Condition:
        line = [cell, *islice(grid.ray(cell, way), steps)]
        return all_of([len(line) > steps, *(loop.uses(a, b) for a, b in pairwise(line))])

    for cell, colour in grid.clues.items():
        if colour == "w":
            rule = any_of(
                runs(cell, a, 1) & runs(cell, b, 1) & ~(runs(cell, a, 2) & runs(cell, b, 2))
                for a, b in AXES
            )
        elif colour == "b":
            rule = all_of(runs(cell, a, 2) | runs(cell, b, 2) for a, b in AXES)
        else:
            raise ModelError(f'{grid.label(cell)} is no pearl: write "w", "b" or None')
        model.add(rule, label=grid.label(cell))
    return model
