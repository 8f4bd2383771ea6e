"""Killer sudokus: a cage to a line, as its sum and then its cells, such as `15: r1c1 r1c2`."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..core.errors import ModelError
from .lines import Line, read_lines
from .records import every, holds_numbers, records, under_heading
from .typed import whole_number

Cage = tuple[int, list[tuple[int, int]]]

_CELL = re.compile(r"r([0-9]{1,2})c([0-9]{1,2})", re.IGNORECASE)


def read_cages(lines: Iterable[str]) -> list[Cage]:
    """Rows and columns count from 1 in the file, and from 0 in the result."""
    body = under_heading(read_lines(lines), {"sum", "total"}, {"cell"})
    if not (cages := list(every(records(body, _cage, _resembles_a_cage)))):
        raise ModelError("there are no cages here: write one to a line, as 15: r1c1 r1c2")
    return cages


def _cage(line: Line) -> Cage:
    total, *words = re.findall(r"[^\s,;|:=+\"]+", line.text) or [""]
    cells = [(int(cell[1]) - 1, int(cell[2]) - 1) for cell in map(_CELL.fullmatch, words) if cell]
    if (number := whole_number(total)) is None or number < 0 or not 0 < len(cells) == len(words):
        raise ModelError("this is no cage: write a sum and its cells, as 15: r1c1 r1c2")
    if min(min(cell) for cell in cells) < 0:
        raise ModelError("rows and columns count from 1: the first cell is r1c1")
    return number, cells


def _resembles_a_cage(line: Line) -> bool:
    return holds_numbers(line) and not re.match(r"\W*(sum|total)", line.text, re.IGNORECASE)
