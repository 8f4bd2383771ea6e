"""Skyscrapers: four lines of clues, and then any givens."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...core.errors import ModelError
from .cells import Rows, cell_reader
from .plain import write_rows
from .rows import MAX_SIDE, Layout
from .sheets import Sheet, read_sheets


class Skyscrapers(NamedTuple):
    """Each side's clues run from left to right, or from top to bottom. A blank is None."""

    top: list[int | None]
    bottom: list[int | None]
    left: list[int | None]
    right: list[int | None]
    givens: Rows


def read_skyscrapers(lines: Iterable[str]) -> Iterator[Skyscrapers | ModelError]:
    """Each has a line of clues for the top, bottom, left and right; and then any givens.

    Args:
        lines: The lines of a file.

    >>> [puzzle] = read_skyscrapers(["3 - -", "- - -", "- 2 -", "- - 1"])
    >>> puzzle.left, puzzle.givens[0]
    ([None, 2, None], [None, None, None])
    """
    cell = cell_reader(range(1, MAX_SIDE + 1))
    layout = Layout(cell, lambda size: (4, 4 + size), has_third_number=True)
    return read_sheets(lines, layout, _skyscrapers)


def write_skyscrapers(clues: Skyscrapers) -> str:
    return write_rows([*clues[:4], *clues[4]], len(clues[4]))


def _skyscrapers(sheet: Sheet) -> Skyscrapers:
    size = len(sheet.rows[0].cells)
    if sheet.size and sheet.size.numbers[2:] not in ([], [size]):
        raise sheet.size.line.error(
            f"the heights must run from 1 to {size}, for empty lots are not supported: "
            "if there are none, remove the third number"
        )
    cell = cell_reader(range(1, size + 1))
    top, bottom, left, right, *givens = (row.read(cell) for row in sheet.rows)
    return Skyscrapers(top, bottom, left, right, givens or [[None] * size for _ in range(size)])
