import random
from dataclasses import replace

from unriddle import Condition, Grid, Model, ModelError, Solution, any_of, optional, puzzle
from unriddle.formats.pencil import Rows, grid_reader, read_one, write_rows
from unriddle.formats.puzzlink import grid_address
from unriddle.pictures import Board, Bulb

#: It takes a file's lines, and yields the walls of each Akari there.
read_akaris = grid_reader(range(5), "x", {"#": "x"})
EXAMPLE = read_one(
    read_akaris,
    """
    - x - - - x 0
    1 - - - - - -
    - - x - 2 - -
    - - - - - - -
    - - 1 - 2 - -
    - - - - - - x
    x 2 - - - x -
    """,
)


def draw_clues(walls: Rows) -> Board:
    grid = Grid(walls)
    numbers = {wall: number for wall, number in grid.clues.items() if number != "x"}
    return Board(grid.rows(numbers), filled=grid.clues)


def draw(solution: Solution, walls: Rows) -> Board:
    bulbs = Grid(solution["bulbs"]).regions().get(1, [])
    return replace(draw_clues(walls), marks=[*map(Bulb, bulbs)])


def with_new_walls(shape: tuple[int, int], rng: random.Random) -> Model:
    """They are unchanged by a half turn, as is the custom."""
    grid = Grid.blank(*shape)
    opposite = rng.sample([*zip(grid, reversed([*grid]), strict=True)], (len(grid) + 7) // 8)
    return akari(grid.rows({cell: "x" for pair in opposite for cell in pair}))


def read_off(solution: Solution, walls: Rows) -> Rows:
    grid, bulbs = Grid(walls), solution["bulbs"]
    beside = {wall: sum(bulbs[r][c] for r, c in grid.neighbours(wall)) for wall in grid.clues}
    return grid.rows({wall: optional(number, otherwise="x") for wall, number in beside.items()})


@puzzle(
    read=read_akaris,
    # The site's ? is our x, both ways.
    address=grid_address("akari lightup", range(5), {"?": "x", "x": "?"}, packing="small numbers"),
    write=write_rows,
    draw=draw,
    draw_clues=draw_clues,
    answers=with_new_walls,
    clues=read_off,
)
def akari(walls: Rows = EXAMPLE) -> Model:
    """Place bulbs that light every cell, but not one another. A clue counts the bulbs beside it.

    A bulb lights its row and column, as far as a wall. The puzzle is also called Light Up.

    Args:
        walls: A list for each row, of "x" for a wall, 0 to 4 for a wall with a clue, or None.

    In a file, a wall is `x` or `#`, or `0` to `4`. To drop a clue, as `explain` may suggest, is to
    leave its wall blank. The answer is the array `bulbs`.

    >>> from unriddle import solve
    >>> solve(akari([[None, 2, None], [None, "x", "x"]])).solution["bulbs"]
    [[1, 0, 1], [0, 0, 0]]
    """
    model, grid = Model(), Grid(walls)
    bulbs = model.bool_array("bulbs", grid.shape).by_index()
    model.add((~bulbs[wall] for wall in grid.clues), name="no bulb is in a wall")
    for wall, number in grid.clues.items():
        if number in range(5):
            beside = sum(bulbs[cell] for cell in grid.neighbours(wall) if cell not in grid.clues)
            model.add(beside == number, label=grid.label(wall))
        elif number != "x":
            raise ModelError(f'{grid.label(wall)} is no wall: write 0 to 4, "x" or None')
    runs = [(cells, [bulbs[cell] for cell in cells]) for cells in grid.runs(grid.clues)]
    model.add((sum(run) <= 1 for _, run in runs if len(run) > 1), name="no bulb lights another")
    lit: dict[tuple[int, int], list[Condition]] = {}  # Along its row, and along its column.
    for cells, run in runs:
        has_a_bulb = any_of(run)
        for cell in cells:
            lit.setdefault(cell, []).append(has_a_bulb)
    for cell, (across, down) in lit.items():
        model.add(across | down, name=f"{grid.name(cell)} is lit")
    return model
