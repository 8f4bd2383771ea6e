from typing import Literal

from unriddle import Grid, ModelError, Solution, StateSpace, becomes, check_size, puzzle
from unriddle.formats.pencil import Rows
from unriddle.models.sliding_tiles.reading import read_tiles, tiles_of
from unriddle.pictures import Board

EXAMPLE = [[4, 1, 3], [7, 2, 6], [0, 5, 8]]
WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def draw(state: Solution) -> Board:
    rows = [[tile or None for tile in row] for row in state["tiles"]]
    return Board(rows, colours=dict.fromkeys(Grid(rows).clues, "#f3dfb8"))


@puzzle(read=read_tiles, draw=draw)
def sliding_tiles(grid: Rows | str = EXAMPLE, gap: Literal["last", "first"] = "last") -> StateSpace:
    """Slide tiles into the gap, one at a time, until they are in order.

    Args:
        grid: A list for each row, of tiles from 1, with 0 or None for the gap; or a file's text.
        gap: Where it is in the end: "last", or "first" as in Korf's boards.

    In a file, a board is a grid, with 0 or a blank for the gap. Or each line is a square board of 9
    numbers or more, perhaps with its own number before it and up to three figures after it.
    With `/` between its rows, a board on one line may be of any shape.

    Half of all boards have no plan, and beyond 12 cells there are too many states to show that.
    A state has the array `tiles`.

    >>> from unriddle import solve
    >>> solve(sliding_tiles([[1, 2, 3], [0, 4, 5]])).solution["moves"]
    ['slide a tile left', 'slide a tile left']
    """
    if gap not in ("last", "first"):
        raise ModelError(f"gap cannot be {gap!r}: write gap=last or gap=first")
    space, start = StateSpace(), tiles_of(grid)
    cells = Grid(start)
    check_size(terms=200 * len(cells))
    tiles = space.int_array("tiles", cells.shape, 0, len(cells) - 1)
    order = [*range(1, len(cells)), 0] if gap == "last" else range(len(cells))
    space.start(tiles == start)
    space.goal(tiles[cell] == tile for cell, tile in zip(cells, order, strict=True))
    for r, c in cells:
        for way, (down, across) in WAYS.items():
            if (to := (r + down, c + across)) in cells:
                slide = becomes(tiles[to], tiles[r, c]), becomes(tiles[r, c], 0)
                space.move(f"slide a tile {way}", slide, when=tiles[to] == 0)
    return space
