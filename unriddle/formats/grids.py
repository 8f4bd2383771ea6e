"""A plain grid of whole numbers: a row to a line, with a dot for a blank."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from ..core.errors import ModelError

Grid = list[list[int | None]]

_BLANK = re.compile(r"[._*?xX-]?")
_NUMBER = re.compile(r"-?[0-9]{1,4000}")


def write_grid(rows: Sequence[Sequence[int | None]]) -> str:
    cells = [["." if value is None else str(value) for value in row] for row in rows]
    width = max((len(cell) for row in cells for cell in row), default=1)
    return "".join(" ".join(cell.rjust(width) for cell in row) + "\n" for row in cells)


def read_grids(lines: Iterable[str], blank: int | None = None) -> Iterator[Grid]:
    """One grid; or several, if blank lines or titles set squares apart.

    Cells are set apart by spaces, commas, semicolons or tabs; or else are single characters.
    """
    blocks: list[list[tuple[int, list[int | None]]]] = [[]]
    for number, line in enumerate(lines, 1):
        cells = split_cells(line.partition("#")[0])
        if len(cells) == 1 and (not blocks[-1] or len(blocks[-1][0][1]) > 1):
            cells = list(cells[0])
        wrong = [
            cell for cell in cells if not _BLANK.fullmatch(cell) and not _NUMBER.fullmatch(cell)
        ]
        if not cells or (wrong and 2 * len(wrong) >= len(cells)):
            blocks.append([])
        elif wrong:
            raise ModelError(
                f"line {number}: {wrong[0]!r} is no cell: write a number, or . for a blank"
            )
        else:
            blocks[-1].append((number, [int(c) if _NUMBER.fullmatch(c) else blank for c in cells]))
    if not (blocks := [block for block in blocks if block]):
        raise ModelError("there is no grid here: write a row of numbers on each line")
    if not all(len(block) == len(block[0][1]) > 1 for block in blocks):
        blocks = [[row for block in blocks for row in block]]
    for block in blocks:
        for number, row in block:
            if len(row) != (width := len(block[0][1])):
                raise ModelError(f"line {number} has {len(row)} cells: give each row {width}")
        yield [row for _, row in block]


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
