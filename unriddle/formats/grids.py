"""A plain grid of whole numbers: a row to a line, with a dot for a blank."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal

from ..core.errors import ModelError

_BLANK = re.compile(r"[._*?xX-]?")
_NUMBER = re.compile(r"-?[0-9]{1,4000}")


def write_grid(rows: Sequence[Sequence[int | None]]) -> str:
    cells = [["." if value is None else str(value) for value in row] for row in rows]
    width = max((len(cell) for row in cells for cell in row), default=1)
    return "".join(" ".join(cell.rjust(width) for cell in row) + "\n" for row in cells)


def read_grid(lines: Iterable[str], blank: int | None = None) -> list[list[int | None]]:
    """Cells are set apart by spaces, commas, semicolons or tabs; or else are single characters."""
    rows: list[list[int | None]] = []
    for number, line in enumerate(lines, 1):
        cells = split_cells(line.partition("#")[0])
        if len(cells) == 1 and (not rows or len(rows[0]) > 1):
            cells = list(cells[0])
        wrong = [
            cell for cell in cells if not _BLANK.fullmatch(cell) and not _NUMBER.fullmatch(cell)
        ]
        if not cells or (wrong and not rows and 2 * len(wrong) >= len(cells)):
            continue  # A blank line, or a title.
        if wrong:
            raise ModelError(
                f"line {number}: {wrong[0]!r} is no cell: write a number, or . for a blank"
            )
        if rows and len(cells) != len(rows[0]):
            raise ModelError(f"line {number} has {len(cells)} cells: give each row {len(rows[0])}")
        rows.append([int(cell) if _NUMBER.fullmatch(cell) else blank for cell in cells])
    if not rows:
        raise ModelError("there is no grid here: write a row of numbers on each line")
    return rows


def split_cells(line: str) -> list[str]:
    """Between commas, semicolons or tabs an empty cell counts; between spaces it cannot."""
    line = line.strip("\r\n ")
    separator = next((mark for mark in ",;\t" if mark in line), None)
    cells = [cell.strip().strip("\"'").strip() for cell in line.split(separator)]
    # Between spaces, 1.0 may be a one, a blank and a zero.
    return list(map(as_typed, cells)) if separator else cells


def as_typed(cell: str) -> str:
    """A whole number that a spreadsheet has saved as 8.0 or 8E+00, as plain 8."""
    cell = unicodedata.normalize("NFKC", cell)
    if re.fullmatch(r"[0-9]{1,15}(\.0+|(\.[0-9]+)?[eE]\+0[0-9])", cell) and Decimal(cell) % 1 == 0:
        return str(int(Decimal(cell)))
    return cell
