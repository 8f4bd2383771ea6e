"""A position in Minesweeper, which may say how many mines there are."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...core.errors import ModelError
from .cells import Rows, cell_reader
from .rows import Layout
from .sheets import Sheet, read_sheets

FLAG = "*"

_CELL = cell_reader(range(9), dict.fromkeys("*f⚑🚩", FLAG), {"?": None})
_ROW = re.compile(r"""[0-8#*f⚑🚩?._·\-\s,;|"\ufeff]*""", re.IGNORECASE)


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
    # Many write # for a covered cell, so it starts a comment only in a line that is no row.
    lines = (line.replace("#", "?") if _ROW.fullmatch(line) else line for line in lines)
    return read_sheets(lines, Layout(_CELL, has_third_number=True), _minefield)


def _minefield(sheet: Sheet) -> Minefield:
    mines = sheet.size.numbers[2:] if sheet.size else []
    return Minefield([row.read(_CELL) for row in sheet.rows], *mines)
