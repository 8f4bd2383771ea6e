from dataclasses import replace

from unriddle import Grid, Model, Solution, puzzle
from unriddle.formats.pencil import Rows, read_one, region_reader, write_regions
from unriddle.formats.puzzlink import region_address
from unriddle.pictures import Board

#: It takes a file's lines, and yields the regions of each Norinori there.
read_norinoris = region_reader(holes=True)
EXAMPLE = read_one(
    read_norinoris,
    """
    A A A A A A
    B C C C C D
    B E E E D D
    E E E F F F
    E G G H F F
    G G H H H F
    """,
)


def draw_clues(regions: Rows) -> Board:
    return Board([["×" * (label is None) for label in row] for row in regions], regions=regions)


def draw(solution: Solution, regions: Rows) -> Board:
    return replace(draw_clues(regions), filled=Grid(solution["shaded"]).regions().get(1, []))


@puzzle(
    read=read_norinoris,
    address=region_address("norinori", inner_walls=True),
    write=write_regions,
    draw=draw,
    draw_clues=draw_clues,
)
def norinori(regions: Rows = EXAMPLE) -> Model:
    """Shade two cells in each region, so that every shaded cell has one shaded neighbour.

    Args:
        regions: A list for each row, of the label of each cell's region, or None for a hole.

    In a file, a cell is a label: a word, a number or a mark. A hole is `@` or `#`.
    The answer is the array `shaded`.

    >>> from unriddle import solve
    >>> solve(norinori(["AABBB"])).solution["shaded"]
    [[1, 1, 0, 1, 1]]
    """
    model, grid = Model(), Grid(regions)
    shaded = model.bool_array("shaded", grid.shape).by_index()
    for label, cells in grid.regions().items():
        two = sum(shaded[cell] for cell in cells) == 2
        model.add(two, label=f"region {label} at {grid.name(cells[0])}")
    model.add((~shaded[x] for x in grid if x not in grid.clues), name="a hole is not shaded")
    beside = {cell: sum([shaded[near] for near in grid.neighbours(cell)]) for cell in grid}
    paired = (~shaded[cell] | (beside[cell] == 1) for cell in grid)
    model.add(paired, name="a shaded cell has one shaded neighbour")
    return model
