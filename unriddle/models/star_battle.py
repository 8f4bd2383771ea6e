from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from unriddle import Grid, Model, ModelError, Solution, puzzle
from unriddle.formats.pencil import Layout, Sheet, read_one, read_sheets, region_label
from unriddle.formats.puzzlink import Address, Packed, pack_regions
from unriddle.pictures import Board


class StarBattle(NamedTuple):
    """The label of each cell's region, and the number of stars in each row, column and region."""

    regions: list[list[str]]
    stars: int


def read_star_battles(lines: Iterable[str]) -> Iterator[StarBattle | ModelError]:
    """Each has a line `ROWS COLS STARS`, and then the region of each cell.

    Args:
        lines: The lines of a file.

    >>> list(read_star_battles(["2 2 1", "AA", "BA"]))
    [StarBattle(regions=[['A', 'A'], ['B', 'A']], stars=1)]
    """
    layout = Layout(region_label, lambda size: (size,), has_third_number=True)
    return read_sheets(lines, layout, _star_battle)


def _star_battle(sheet: Sheet) -> StarBattle:
    size = len(sheet.rows)
    if not sheet.third_number:
        raise sheet.error(
            f"say how many stars each row has, with a first line such as {size} {size} 1"
        )
    labels = sheet.regions(expected=size)
    if len(Grid(labels).regions()) == size + 1:  # Collections mark so a cell that is in no region.
        for row in (row for row in sheet.rows if {"@", "#"}.intersection(row.cells)):
            raise row.line.error(
                f"there are {size + 1} regions, and no cell may be left out of the grid: "
                f"put each in one of {size}"
            )
    return StarBattle(labels, sheet.third_number)


EXAMPLE = read_one(
    read_star_battles,
    """
    6 6 1
    A A A B B B
    A A A B C C
    D E E E C C
    D D D C C C
    F F D C C C
    F F C C C C
    """,
)


def draw_clues(clues: StarBattle) -> Board:
    regions, stars = clues
    caption = f"{stars} ★ in each row, column and region"
    return Board(Grid(regions).rows({}), regions=regions, givens=(), caption=caption)


def draw(solution: Solution, clues: StarBattle) -> Board:
    cells = [["★" * star for star in row] for row in solution["stars"]]
    return replace(draw_clues(clues), cells=cells)


def unpack(packed: Packed, height: int, width: int) -> StarBattle:
    stars = int(packed.take("[1-9][0-9]{0,2}(/|$)").rstrip("/"))
    return StarBattle(packed.regions(height, width), stars)


def pack(clues: StarBattle) -> tuple[int, int, str]:
    regions, stars = clues
    return *Grid(regions).shape, f"{stars}/{pack_regions(regions)}"


@puzzle(
    read=read_star_battles,
    address=Address("starbattle", unpack, pack, is_square=True),
    draw=draw,
    draw_clues=draw_clues,
)
def star_battle(clues: StarBattle = EXAMPLE) -> Model:
    """Put the same number of stars in each row, column and region. None touch, even at a corner.

    Args:
        clues: The label of each cell's region, row by row; and that number.

    A file starts with the line `ROWS COLS STARS`. A cell is the label of its region: a word, a
    number, or any mark but a blank.

    ```text
    4 4 1
    A A B B
    A C C B
    A C C B
    D D D D
    ```

    The answer is the array `stars`.

    >>> from unriddle import count
    >>> count(star_battle((["AABB", "ABBB", "CCBB", "CCDD"], 1)))
    1
    """
    regions, each = clues
    model, grid = Model(), Grid(regions)
    stars = model.bool_array("stars", grid.shape)
    in_lines = (sum(stars[cell] for cell in line) == each for line in grid.lines)
    model.add(in_lines, label=f"{each} in each row and column")
    for name, cells in grid.regions().items():
        model.add(sum(stars[cell] for cell in cells) == each, label=f"region {name}")
    for block in grid.blocks(*(min(side, 2) for side in grid.shape)):
        model.add(sum(stars[cell] for cell in block) <= 1, name="stars never touch")
    return model
