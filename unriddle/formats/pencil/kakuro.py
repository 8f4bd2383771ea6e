"""Kakuros, whose clues hold commas."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ...runtime.errors import ModelError
from ..lines import numbered
from ..typed import normalised
from .cells import BLANKS, Rows, no_cell, number_in
from .rows import Layout
from .sheets import Sheet, read_sheets

MAX_SUM = 45

_CLUE = re.compile(r"(?:([0-9]{1,2})|-?)[\\,](?:([0-9]{1,2})|-?)")


class Sums(NamedTuple):
    """The clues for the run below a cell, and for the run on its right."""

    down: int | None
    across: int | None


def read_kakuros(lines: Iterable[str]) -> Iterator[Rows | ModelError]:
    r"""Rows whose cells are None if blocked, 0 if to be filled, a given digit, or Sums.

    Args:
        lines: The lines of a file.

    >>> list(read_kakuros(["- 4,", r"\4 0"]))
    [[[None, Sums(down=4, across=None)], [Sums(down=None, across=4), 0]]]
    """
    slashed = (_with_backslashes(normalised(text)) for _, text in numbered(lines))
    return read_sheets(slashed, Layout(_cell), _kakuro)


def _with_backslashes(text: str) -> str:
    """The commas of clues must go before the line is split, or they would be separators."""
    data = re.split(r"#\s*[^\W\d_]{2}", text)[0]
    pieces = re.split(r"[\s;|]+", data.strip(" \r\n"))
    clues = [piece for piece in pieces if "," in piece]
    is_csv = re.search(r'["\\]', data) or "-," in clues or any(c.count(",") > 1 for c in clues)
    is_size = re.fullmatch(r"\s*[0-9]+\s*,\s*[0-9]+\s*", data)
    if is_csv or is_size or len(pieces) < 2 or not re.search("[1-9]", "".join(clues)):
        return text
    return data.replace(",", "\\") + text[len(data) :]


@lru_cache(maxsize=1000)
def _cell(text: str) -> Sums | int | None:
    if text in BLANKS or text in ("x", "X", "#"):
        return None
    if clue := _CLUE.fullmatch(text):
        sums = Sums(*(int(part) if part else None for part in clue.groups()))
        if any(total is not None and not 1 <= total <= MAX_SUM for total in sums):
            raise no_cell(text, f"sums from 1 to {MAX_SUM}, and leave out one that is missing")
        return sums if any(sums) else None
    if (digit := number_in(text)) is None or not 0 <= digit <= 9:
        raise no_cell(text, r"down\across for a clue, 0 for a cell to fill, or - if it is blocked")
    return digit


def _kakuro(sheet: Sheet) -> Rows:
    rows = [row.read(_cell) for row in sheet.rows]
    cells = [cell for row in rows for cell in row]
    blocked = {text for row in sheet.rows for text in row.cells if _cell(text) is None}
    first = sheet.rows[0].line
    if not any(isinstance(cell, Sums) for cell in cells):
        raise first.error(r"this kakuro has no clue: between commas, write one as down\across")
    # Then some of the marks that were read as blocked are surely meant as cells to fill.
    if 0 not in cells and (len(blocked) > 1 or not any(isinstance(c, int) for c in cells)):
        raise first.error("this kakuro has no cell to fill: write 0 for each")
    return rows
