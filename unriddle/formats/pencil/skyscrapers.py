"""Skyscrapers: four lines of clues, and then any givens."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...runtime.errors import ModelError
from .cells import Rows, cell_reader
from .plain import write_rows
from .rows import MAX_SIDE, Layout
from .sheets import Sheet, read_sheets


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
    top, bottom, left, right, givens, tallest = Skyscrapers(*clues)
    lots: Rows = [["x" if height == 0 else height for height in row] for row in givens]
    text = write_rows([top, bottom, left, right, *lots], len(givens))
    return text.replace("\n", f" {tallest}\n", 1) if tallest else text


def _skyscrapers(sheet: Sheet) -> Skyscrapers:
    size = len(sheet.rows[0].cells)
    [tallest] = (sheet.size.numbers[2:] if sheet.size else []) or [size]
    if sheet.size and not 1 <= tallest <= size:
        raise sheet.size.line.error(f"the third number is the tallest height: give 1 to {size}")
    heights = range(1, tallest + 1)
    top, bottom, left, right = (row.read(cell_reader(heights)) for row in sheet.rows[:4])
    lot = cell_reader(heights, {"x": 0} if tallest < size else {})
    givens = [row.read(lot) for row in sheet.rows[4:]] or [[None] * size for _ in range(size)]
    return Skyscrapers(top, bottom, left, right, givens, tallest if tallest < size else None)
