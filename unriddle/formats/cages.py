"""Killer sudokus: a cage to a line, as its sum and then its cells, such as `15: r1c1 r1c2`."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..core.errors import ModelError

Cage = tuple[int, list[tuple[int, int]]]

_CELL = re.compile(r"r([0-9]{1,2})c([0-9]{1,2})", re.IGNORECASE)


def read_cages(lines: Iterable[str]) -> list[Cage]:
    """Rows and columns count from 1 in the file, and from 0 in the result."""
    cages: list[Cage] = []
    for number, line in enumerate(lines, 1):
        words = re.findall(r"[^\s,;:=+\"]+", line.partition("#")[0])
        cells = [_CELL.fullmatch(word) for word in words[1:]]
        if not words or not (cages or any(cells)):
            continue  # A blank line, or a title.
        if not re.fullmatch("[0-9]{1,4}", words[0]) or not cells or not all(cells):
            raise ModelError(
                f"line {number} is no cage: write a sum and its cells, as 15: r1c1 r1c2"
            )
        cages.append(
            (int(words[0]), [(int(cell[1]) - 1, int(cell[2]) - 1) for cell in cells if cell])
        )
    if not cages:
        raise ModelError("there are no cages here: write one to a line, as 15: r1c1 r1c2")
    return cages
