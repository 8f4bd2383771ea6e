from dataclasses import replace

from unriddle import Grid, Model, Solution, optional, puzzle, simple_cycle
from unriddle.formats.pencil import Rows, grid_reader, read_one, write_rows
from unriddle.formats.puzzlink import grid_address
from unriddle.pictures import Board

#: It takes a file's lines, and yields the clues of each Slitherlink there.
read_slitherlinks = grid_reader(range(5))
EXAMPLE = read_one(
    read_slitherlinks,
    """
    - 2 - - 2 - -
    1 1 - - 2 3 3
    - 1 2 3 - 1 -
    - - - - - - -
    - 1 - 3 2 3 -
    3 2 3 - - 1 1
    - - 3 - - 0 -
    """,
)


def draw_clues(clues: Rows) -> Board:
    return Board(clues, ruling="dots")


def draw(solution: Solution, clues: Rows) -> Board:
    return replace(draw_clues(clues), loop=solution["loop"])


def read_off(solution: Solution, shape: tuple[int, int]) -> Rows:
    grid, loop = Grid.blank(*shape), solution.model["loop"]
    used = {cell: sum(solution[loop.uses(*side)] for side in grid.sides(cell)) for cell in grid}
    return grid.rows({cell: optional(number) for cell, number in used.items()})


@puzzle(
    read=read_slitherlinks,
    address=grid_address("slither slitherlink", range(5), {"?": None}, packing="small numbers"),
    write=write_rows,
    draw=draw,
    draw_clues=draw_clues,
    clues=read_off,
)
def slitherlink(clues: Rows = EXAMPLE) -> Model:
    """Draw one loop along the cells' sides. A clue counts the sides of its cell that are used.

    Args:
        clues: A list for each row, of 0 to 4 or None.

    In a file, a clue is `0` to `4`. The answer is the route `loop`, over the cells' corners.

    >>> from unriddle import solve
    >>> solve(slitherlink([[4, 1]])).solution["loop"]
    [(0, 0), (0, 1), (1, 1), (1, 0)]
    """
    model, grid = Model(), Grid(clues)
    loop = simple_cycle(model, grid.corner_graph(), name="loop")
    for cell, number in grid.clues.items():
        used = sum(loop.uses(*side) for side in grid.sides(cell))
        model.add(used == number, label=grid.label(cell))
    model.symmetry(loop, places=grid.symmetries(corners=True))
    return model
