from collections import defaultdict
from dataclasses import replace
from functools import cache
from typing import Any

from unriddle import Grid, Model, Solution, all_of, check_size, connected, placements, puzzle, table
from unriddle.formats.pencil import Rows, read_one, region_reader, write_regions
from unriddle.formats.puzzlink import region_address
from unriddle.pictures import Board

TETROMINOES = {"L": "XXX/X..", "I": "XXXX", "T": "XXX/.X.", "S": ".XX/XX."}
#: It takes a file's lines, and yields the regions of each LITS there.
read_lits = region_reader(holes=True)
EXAMPLE = read_one(
    read_lits,
    """
    A B B B C C
    A A D B B C
    A A D B B C
    E A D D C C
    E E E F F C
    E E F F C C
    """,
)


def tetrominoes_by_region(grid: Grid) -> dict[Any, list[tuple[str, Any]]]:
    """The name and cells of each that fits. One pass over the grid is quicker than one a region."""
    inside, found = {label: {*cells} for label, cells in grid.regions().items()}, defaultdict(list)
    region_of: dict[Any, Any] = grid.clues
    for name, piece in TETROMINOES.items():
        for cells in placements(piece, list(grid.clues)):
            if cells <= inside[label := region_of[next(iter(cells))]]:
                found[label].append((name, cells))
    return found


def draw_clues(regions: Rows) -> Board:
    return Board([["×" * (label is None) for label in row] for row in regions], regions=regions)


def draw(solution: Solution, regions: Rows) -> Board:
    return replace(draw_clues(regions), filled=Grid(solution["shaded"]).regions().get(1, []))


@puzzle(
    read=read_lits,
    address=region_address("lits"),
    write=write_regions,
    draw=draw,
    draw_clues=draw_clues,
)
def lits(regions: Rows = EXAMPLE) -> Model:
    """Shade a tetromino in each region, so that they are connected and hold no 2×2 block.

    Two of one shape share no side, even if they are turned or flipped.

    Args:
        regions: A list for each row, of the label of each cell's region, or None for a hole.

    In a file, a cell is a label: a word, a number or a mark. A hole is `@` or `#`. A region
    of more than about 750 cells is refused.

    The answer is the array `shaded`; and `shape`, which is L, I, T or S for each region's label.

    >>> from unriddle import solve
    >>> solve(lits(["AAAABBB", "AAAAAAB"])).solution["shape"]["B"]
    'L'
    """
    model, grid = Model(), Grid(regions)
    shaded, graph = model.bool_array("shaded", grid.shape).by_index(), grid.graph()
    shape, region_of = model.enum_dict("shape", grid.regions(), TETROMINOES), grid.clues
    ways = tetrominoes_by_region(grid)
    for label, cells in grid.regions().items():
        check_size(terms=len(ways[label]) * len(cells))
        rows = ([name, *[int(x in covered) for x in cells]] for name, covered in ways[label])
        tetromino = table([shape[label], *(shaded[cell] for cell in cells)], rows)
        model.add(tetromino, label=f"region {label} at {grid.name(cells[0])}")
    model.add(
        (~shaded[cell] for cell in grid if cell not in region_of), name="a hole is not shaded"
    )
    differ = cache(lambda one, other: shape[one] != shape[other])
    borders = [(a, b) for a, b in graph.edges if a in region_of and b in region_of]
    apart = (
        ~(shaded[a] & shaded[b]) | differ(region_of[a], region_of[b])
        for a, b in borders
        if region_of[a] != region_of[b]
    )
    model.add(apart, name="equal shapes never touch")
    model.add(connected(graph, shaded), name="the shaded cells are connected")
    blocks = (all_of([shaded[cell] for cell in block]) for block in grid.blocks(2, 2))
    model.add((~block for block in blocks), name="no shaded square")
    return model
