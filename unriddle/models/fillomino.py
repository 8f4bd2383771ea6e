from dataclasses import replace

from unriddle import Grid, Model, Solution, component_sizes, optional, puzzle
from unriddle.formats.pencil import MAX_SIDE, Rows, grid_reader, read_one
from unriddle.formats.puzzlink import grid_address
from unriddle.pictures import Board

SIZES = range(1, MAX_SIDE**2 + 1)
#: It takes a file's lines, and yields the clues of each Fillomino there.
read_fillominoes = grid_reader(SIZES)
EXAMPLE = read_one(
    read_fillominoes,
    """
    - 3 3 5 - -
    - 4 3 6 - -
    1 - - - - 5
    5 3 - 4 6 3
    - 5 - - 2 -
    - - - - - -
    """,
)


def draw_clues(clues: Rows) -> Board:
    return Board(clues, givens=Grid(clues).clues)


def draw(solution: Solution, clues: Rows) -> Board:
    return replace(draw_clues(clues), cells=solution["grid"], regions=solution["grid"])


def with_small_regions(shape: tuple[int, int]) -> Model:
    model = fillomino(Grid.blank(*shape).rows({}))
    model.add(model["grid"] <= min(max(*shape, 3), 9))
    return model


@puzzle(
    read=read_fillominoes,
    address=grid_address("fillomino fillomino01", SIZES, {"?": None}),
    draw=draw,
    draw_clues=draw_clues,
    answers=with_small_regions,
    clues=lambda solution: [[optional(size) for size in row] for row in solution["grid"]],
)
def fillomino(clues: Rows = EXAMPLE) -> Model:
    """Fill the grid so that every connected region of equal numbers has that many cells.

    Args:
        clues: A list for each row, of sizes or None. A region may hold no clue.

    In a file, a clue is a size. The answer is the array `grid`.

    >>> from unriddle import solve
    >>> solve(fillomino([[1, None, None], [3, None, 2]])).solution["grid"]
    [[1, 3, 2], [3, 3, 2]]
    """
    model, grid = Model(), Grid(clues)
    numbers, graph = model.int_array("grid", grid.shape, 1, len(grid)), grid.graph()
    for cell, size in grid.clues.items():
        model.add(numbers[cell] == size, label=grid.label(cell))
    equal = {(a, b): numbers[a] == numbers[b] for a, b in graph.edges}
    model.add(
        component_sizes(graph, numbers, edges=equal), name="each region is as large as its number"
    )
    return model
