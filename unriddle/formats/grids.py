"""A plain grid of whole numbers: a row to a line, with a dot for a blank."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator, Sequence

from ..runtime.errors import ModelError
from .records import every
from .typed import whole_number

_BLANK = re.compile(r"[._*?xX·•-]?|None")


def write_grid(rows: Sequence[Sequence[object]]) -> str:
    cells = [["." if value is None else str(value) for value in row] for row in rows]
    width = max((len(cell) for row in cells for cell in row), default=1)
    return "".join(" ".join(cell.rjust(width) for cell in row) + "\n" for row in cells)


def read_grids(
    lines: Iterable[str], blank: int | None = None
) -> Iterator[list[list[int | None]] | ModelError]:
    """One grid; or several, if gaps or titles set squares apart."""
    # Late: every command imports this file.
    from .pencil.layout import Layout
    from .pencil.sheets import read_sheets

    def cell(text: str) -> int | None:
        if (number := whole_number(text)) is None and not _BLANK.fullmatch(text):
            raise ModelError("write a whole number, or . for a blank")
        return blank if number is None else number

    layout = Layout(cell, squares=range(2, sys.maxsize))
    if not (grids := list(read_sheets(lines, layout, lambda sheet: sheet.read(cell)))):
        raise ModelError("there is no grid here: write a row of numbers on each line")
    yield from grids if len(grids) > 1 else every(grids)
