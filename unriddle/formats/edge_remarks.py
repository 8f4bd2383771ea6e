"""A row of an edge list may end in a remark, as `A,B # checked`, or in a name, as `A,Team # B`."""

from __future__ import annotations

from typing import NamedTuple

from .comments import without_remark
from .lines import Line
from .typed import is_number


class _Ending(NamedTuple):
    """The cell in which a remark could start. Its `stem` is what comes before that."""

    row: Line
    place: int
    cell: str
    stem: str

    @property
    def could_be_a_name(self) -> bool:
        return self.place > 0 and not is_number(self.stem) and (self.place == 1 or bool(self.stem))


def cut_remarks(rows: list[Line]) -> None:
    """The # is part of a name, unless the rows show a name without it, and start none with it."""
    endings = [ending for row in rows if "#" in row.text and (ending := _ending(row))]
    if not endings:
        return
    cells, firsts = {cell for row in rows for cell in row.cells}, {row.cells[0] for row in rows}
    are_names = any(ending.cell in firsts for ending in endings)
    are_remarks = not are_names and any(each.stem in cells for each in endings if each.stem)
    names: dict[str, str] = {}
    for ending in endings:
        row, place, cell, stem = ending
        if are_remarks or not ending.could_be_a_name:
            row.cells = [*row.cells[:place], stem][: place + bool(stem)]
            row.text = (row.separator or " ").join(row.cells)
        elif stem and place == 1 and not are_names and names.setdefault(stem, cell) != cell:
            row.warn(f"{cell!r} and {names[stem]!r} are two nodes: if not, remove their remarks")
            are_names = True


def _ending(row: Line) -> _Ending | None:
    for place, cell in enumerate(row.cells):
        is_spare_word = place > 1 and cell.startswith("#") and not row.separator
        stem = "" if is_spare_word else without_remark(cell)
        # A first cell comes before a node, and a cell with a weight after it is a name.
        is_last = not any(map(is_number, row.cells[place + 1 :])) or is_spare_word
        if stem != cell and is_last and (place > 0 or len(row.cells) == 1):
            return _Ending(row, place, cell, stem)
    return None
