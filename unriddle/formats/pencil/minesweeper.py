"""A position in Minesweeper, which may say how many mines there are."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from ...core.errors import ModelError
from .cells import BLANKS, Rows, cell_reader
from .rows import Layout, Row
from .sheets import Sheet, read_sheets

FLAG = "*"

_CELL = cell_reader(range(9), dict.fromkeys("*f⚑🚩", FLAG), dict.fromkeys("?#"))
_LAYOUT = Layout(_CELL, has_third_number=True, spelt_blanks=frozenset("0"))


class Minefield(NamedTuple):
    """A cell is its number, "*" for a known mine, or None. `mines` counts the known ones too."""

    cells: Rows
    mines: int | None = None


def read_minefields(lines: Iterable[str]) -> Iterator[Minefield | ModelError]:
    """Each may start with a line `ROWS COLS MINES`.

    Args:
        lines: The lines of a file.

    >>> list(read_minefields(["1 4 2", "1 ? . F"]))
    [Minefield(cells=[[1, None, None, '*']], mines=2)]
    """
    return read_sheets(lines, _LAYOUT, _minefield)


def _minefield(sheet: Sheet) -> Minefield:
    mines = sheet.size.numbers[2:] if sheet.size else []
    cells = [row.read(_CELL) for row in sheet.rows]
    for r, c in _opened(sheet.rows, cells):
        cells[r][c] = 0
    return Minefield(cells, *mines)


def _opened(rows: list[Row], cells: Rows) -> list[tuple[int, int]]:
    """Where there is no 0, but two kinds of blank, one kind may stand for 0.

    The game opens all around a 0, so such a cell touches only its own kind, and numbers.
    """
    marks = {
        (r, c): text
        for r, row in enumerate(rows)
        for c, text in enumerate(row.cells)
        if cells[r][c] in (None, FLAG)
    }
    kinds = {text for (r, c), text in marks.items() if cells[r][c] is None}
    blanks = [cell for cell, text in marks.items() if text in BLANKS]
    if len(kinds) < 2 or not blanks or any(0 in row for row in cells):
        return []
    is_apart = all(
        marks.get((r + down, c + across), marks[r, c]) == marks[r, c]
        for (r, c), down, across in product(blanks, (-1, 0, 1), (-1, 0, 1))
    )
    if is_apart and "#" in kinds and len(kinds & BLANKS) == 1:
        return blanks
    if is_apart or "#" in kinds:
        r, c = blanks[0]
        raise rows[r].line.error(
            f"{marks[r, c] or 'an empty cell'!r} could be opened or covered: write 0 for an opened "
            "cell, and one mark for all that are covered"
        )
    return []
