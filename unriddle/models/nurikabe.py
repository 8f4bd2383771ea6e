from unriddle import Grid, Model, Solution, all_of, component_sizes, connected, puzzle
from unriddle.formats.pencil import MAX_SIDE, Rows, grid_reader, read_one
from unriddle.formats.puzzlink import grid_address
from unriddle.pictures import Board

CLUES = range(1, MAX_SIDE**2 + 1), "?"
#: It takes a file's lines, and yields the clues of each Nurikabe there.
read_nurikabes = grid_reader(*CLUES)
EXAMPLE = read_one(
    read_nurikabes,
    """
    - - - - 5 - -
    - - - - - - -
    - - - 2 - - -
    5 - 1 - - - -
    - - - 5 - 3 -
    - - - - - - -
    1 - - - - - -
    """,
)


def draw_clues(clues: Rows) -> Board:
    return Board(clues)


def draw(solution: Solution, clues: Rows) -> Board:
    return Board(clues, filled=Grid(solution["shaded"]).regions().get(1, []))


@puzzle(
    read=read_nurikabes, address=grid_address("nurikabe", *CLUES), draw=draw, draw_clues=draw_clues
)
def nurikabe(clues: Rows = EXAMPLE) -> Model:
    """Shade cells so that each unshaded island holds one clue, which is its size.

    The shaded cells are connected, and hold no 2×2 block.

    Args:
        clues: A list for each row, of sizes, "?" for any size, or None.

    In a file, a clue is a size, or `?`. To drop a clue, as `explain` may suggest, is to leave its
    number open, even to 0, and not to rub it out.

    The answer is the array `shaded`, and `sizes`.

    >>> from unriddle import solve
    >>> solve(nurikabe([[1, None, 1], [None] * 3])).solution["shaded"]
    [[0, 1, 0], [1, 1, 1]]
    """
    model, grid = Model(), Grid(clues)
    shaded, graph = model.bool_array("shaded", grid.shape), grid.graph()
    sizes = model.int_dict("sizes", grid.clues, 0, len(grid))
    for cell, size in grid.clues.items():
        model.add(sizes[cell] > 0 if size == "?" else sizes[cell] == size, label=grid.label(cell))
    islands = component_sizes(graph, sizes, ~shaded, one_each=True)
    model.add(islands, name="each island has one clue, which is its size")
    model.add(connected(graph, shaded), name="the shaded cells are connected")
    for block in grid.blocks(2, 2):
        model.add(~all_of(shaded[cell] for cell in block), name="no shaded square")
    return model
