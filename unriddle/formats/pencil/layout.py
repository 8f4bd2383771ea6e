"""All that the reader of grids knows about a genre."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import isqrt

from ...runtime.errors import ModelError
from ..lines import Line
from .cells import BLANKS, CellReader


@dataclass(frozen=True)
class Layout:
    """What a genre's cells and shape may be, for `read_sheets`.

    Args:
        cell: It reads any cell of the genre, and gives None for a blank; see `cell_reader`.
        heights: For a square puzzle whose clues take more rows or fewer. It takes a width, and
            returns the numbers of rows that there may be.
        has_third_number: Whether a size line may have one after ROWS COLS.
        spelt_blanks: In a grid that has one of these, no space is meant as a cell.
        is_full: Whether blanks are rare, so that a space or an empty column is never any.
        squares: The sides of the squares that a grid is likely to be, in rising order. Gaps
            then part only those, and a grid may be of any size.
        split: For a grid that is always one of those squares, so that its shape shows any lost
            row. It takes a `Line`, and returns its cells, which may be a whole grid's; or None
            for a title.
        layers: How many grids of the stated size a puzzle may have, one below another, such as its
            clues and then its regions. The last has no blanks.

    >>> from unriddle.formats.pencil import cell_reader, read_sheets
    >>> layout = Layout(cell_reader(range(9)), squares=[2, 3])
    >>> list(read_sheets(["1 . 2", "", "3 . .", ". . 4"], layout, lambda sheet: len(sheet.rows)))
    [3]
    """

    cell: CellReader
    heights: Callable[[int], tuple[int, ...]] | None = None
    has_third_number: bool = False
    spelt_blanks: frozenset[str] = BLANKS
    is_full: bool = False
    squares: Sequence[int] = ()
    split: Callable[[Line], list[str] | None] | None = None
    layers: tuple[int, ...] = (1,)

    def __post_init__(self) -> None:
        if self.split and not self.squares:
            raise ModelError(
                "a layout with split= needs squares= too: give the sides, as in [4, 9]"
            )

    def holds(self, text: str) -> bool:
        try:
            self.cell(text)
        except ModelError:
            return False
        return True

    def is_a_whole_grid(self, cells: list[str]) -> bool:
        """Sixteen cells may also be a row of a larger one, unless they are at most 4."""
        if len(cells) > self.squares[-1]:
            return True
        side = isqrt(len(cells))
        small = {None, *map(str, range(1, side + 1))}
        return side**2 == len(cells) and side in self.squares and {*map(self.cell, cells)} <= small
