from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any, NamedTuple

from unriddle import (
    Expr,
    Grid,
    Model,
    ModelError,
    Solution,
    all_different,
    cardinality,
    maximum,
    optional,
    puzzle,
)
from unriddle.formats.pencil import (
    MAX_SIDE,
    Layout,
    Rows,
    Sheet,
    cell_reader,
    read_one,
    read_sheets,
    write_rows,
)
from unriddle.formats.puzzlink import Address, Packed, pack_numbers
from unriddle.pictures import Board


class Skyscrapers(NamedTuple):
    """Each side's clues run from left to right, or from top to bottom. A blank is None.

    If the `tallest` height is less than the size, the other lots of each line are empty, and 0.
    """

    top: list[int | None]
    bottom: list[int | None]
    left: list[int | None]
    right: list[int | None]
    givens: Rows
    tallest: int | None = None


def read_skyscrapers(lines: Iterable[str]) -> Iterator[Skyscrapers | ModelError]:
    """Each has a line of clues for the top, bottom, left and right; and then any givens.

    A first line `ROWS COLS TALLEST` allows empty lots, of which a given one is `x`.

    Args:
        lines: The lines of a file.

    >>> [puzzle] = read_skyscrapers(["3 - -", "- - -", "- 2 -", "- - 1"])
    >>> puzzle.left, puzzle.givens[0]
    ([None, 2, None], [None, None, None])
    """
    cell = cell_reader(range(1, MAX_SIDE + 1), {"x": 0})
    layout = Layout(cell, lambda size: (4, 4 + size), has_third_number=True)
    return read_sheets(lines, layout, _skyscrapers)


def write_skyscrapers(clues: Skyscrapers) -> str:
    """The puzzle as text that `read_skyscrapers` reads."""
    top, bottom, left, right, givens, tallest = Skyscrapers(*clues)
    lots: Rows = [["x" if height == 0 else height for height in row] for row in givens]
    text = write_rows([top, bottom, left, right, *lots], len(givens))
    return text.replace("\n", f" {tallest}\n", 1) if tallest else text


def _skyscrapers(sheet: Sheet) -> Skyscrapers:
    size = len(sheet.rows[0].cells)
    tallest = size if sheet.third_number is None else sheet.third_number
    if not 1 <= tallest <= size:
        raise sheet.error(f"the third number is the tallest height: give 1 to {size}")
    heights = range(1, tallest + 1)
    top, bottom, left, right = (row.read(cell_reader(heights)) for row in sheet.rows[:4])
    lot = cell_reader(heights, {"x": 0} if tallest < size else {})
    givens = [row.read(lot) for row in sheet.rows[4:]] or [[None] * size for _ in range(size)]
    return Skyscrapers(top, bottom, left, right, givens, tallest if tallest < size else None)


EXAMPLE = read_one(
    read_skyscrapers,
    """
    5 5
    - - - - 3
    - - 3 2 2
    3 3 - - -
    - - - 2 -
    """,
)


#: The way that each side's clues look.
WAYS = {"top": (1, 0), "bottom": (-1, 0), "left": (0, 1), "right": (0, -1)}


def beyond(side: str, at: int, size: int) -> tuple[int, int]:
    """The cell outside the grid where a clue stands."""
    return {"top": (-1, at), "bottom": (size, at), "left": (at, -1), "right": (at, size)}[side]


def views(clues: Skyscrapers) -> Iterator[tuple[str, int, tuple[int, int], tuple[int, int]]]:
    """Each outside clue's name and number, the cell where it stands, and the way that it looks."""
    for at, numbers in enumerate(zip(*clues[:4], strict=True)):
        for side, number in zip(WAYS, numbers, strict=True):
            if number:
                yield f"{side} {at + 1}", number, beyond(side, at, len(clues[0])), WAYS[side]


def visible(heights: Sequence[Expr]) -> Expr | int:
    """How many are taller than all of those before them. An empty lot is not seen."""
    first = 1 if heights[0].lo else heights[0] > 0
    tallest = accumulate(heights, lambda a, b: maximum([a, b]))
    return first + sum(a > before for a, before in zip(heights[1:], tallest, strict=False))


def draw_clues(clues: Skyscrapers) -> Board:
    outside = {cell: number for _, number, cell, _ in views(clues)}
    tallest = Skyscrapers(*clues).tallest
    caption = f"heights 1 to {tallest}, and 0 for an empty lot" if tallest else ""
    return Board(clues[4], givens=Grid(clues[4]).clues, outside=outside, caption=caption)


def draw(solution: Solution, clues: Skyscrapers) -> Board:
    return replace(draw_clues(clues), cells=solution["grid"])


def blank(shape: tuple[int, int], clues: Skyscrapers) -> Model:
    """With as many empty lots in a line as the given puzzle has."""
    empty = len(clues[4]) - (Skyscrapers(*clues).tallest or len(clues[4]))
    side: list[int | None] = [None] * shape[0]
    tallest = shape[0] - empty if empty else None
    return skyscrapers(Skyscrapers(side, side, side, side, [side] * shape[0], tallest))


def read_off(solution: Solution) -> Skyscrapers:
    """Givens go first, so that a puzzle has them only where its outer clues are not enough."""
    grid, size = Grid(solution["grid"]), len(solution["grid"])

    def seen(side: str, at: int) -> Any:
        start = beyond(side, at, size)
        tallest = accumulate((grid.clues[cell] for cell in grid.ray(start, WAYS[side])), max)
        return optional(len(set(tallest) - {0}), at=start)

    top, bottom, left, right = ([seen(side, at) for at in range(size)] for side in WAYS)
    givens = [[optional(height, early=True) for height in row] for row in solution["grid"]]
    tallest = max(solution["grid"][0]) if 0 in solution["grid"][0] else None
    return Skyscrapers(top, bottom, left, right, givens, tallest)


def unpack(packed: Packed, size: int, _: int) -> Skyscrapers:
    clues = range(1, size + 1), {"?": None}
    top, bottom, left, right = packed.numbers(4, size, *clues)
    empty = Grid.blank(size, size).rows({})
    givens = empty if packed.is_done else packed.numbers(size, size, *clues)
    return Skyscrapers(top, bottom, left, right, givens)


def pack(clues: Skyscrapers) -> tuple[int, int, str]:
    *sides, givens, tallest = Skyscrapers(*clues)
    if tallest not in (None, len(givens)):
        raise ModelError("an address cannot hold skyscrapers with empty lots")
    height, width = Grid([*sides, *givens]).shape
    inside = pack_numbers(givens) if givens and Grid(givens).clues else ""
    return height - len(sides) if inside else width, width, pack_numbers(sides) + inside


@puzzle(
    read=read_skyscrapers,
    address=Address("skyscrapers skyscraper building", unpack, pack, is_square=True),
    write=write_skyscrapers,
    draw=draw,
    draw_clues=draw_clues,
    answers=blank,
    clues=read_off,
)
def skyscrapers(clues: Skyscrapers = EXAMPLE) -> Model:
    """Fill a Latin square of heights. A clue counts the buildings that are visible from its side.

    Args:
        clues: Lists of clues for the top, bottom, left and right; and the rows of given heights.
            A blank is None. A sixth item, the tallest height, leaves the other lots empty, as 0.

    A file has four lines of clues, for the top, bottom, left and right; and then any givens. A
    third number in the first line is the tallest height. If it is less than the size, the other
    lots are empty, and a given one is `x`.

    ```text
    3 3
    3 - -
    - 2 -
    - - 1
    - - -
    ```

    The answer is the array `grid`.

    >>> from unriddle import solve
    >>> blank = [None, None]
    >>> solve(skyscrapers(([2, None], blank, blank, blank, [blank, blank]))).solution["grid"]
    [[1, 2], [2, 1]]
    """
    model, grid = Model(), Grid(clues[4])
    if len({*grid.shape, *map(len, clues[:4])}) > 1:
        raise ModelError("the givens must be a square, and each side must have as many clues")
    size, tallest = grid.shape[0], Skyscrapers(*clues).tallest
    if tallest is not None and not 1 <= tallest <= size:
        raise ModelError(f"the tallest height is {tallest}: give 1 to {size}")
    empty = size - (tallest or size)
    heights = model.int_array("grid", grid.shape, 0 if empty else 1, size - empty)
    counts = {0: empty} | dict.fromkeys(range(1, size - empty + 1), 1)
    for name, cells in grid.named_lines.items():
        line = [heights[cell] for cell in cells]
        model.add(cardinality(line, counts) if empty else all_different(line), name=name)
    for name, number, start, way in views(clues):
        line = [heights[cell] for cell in grid.ray(start, way)]
        model.add(visible(line) == number, label=f"{name} = {number}")
    for cell, height in grid.clues.items():
        model.add(heights[cell] == height, label=grid.label(cell))
    return model
