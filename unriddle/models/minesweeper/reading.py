"""A position in Minesweeper, which may say how many mines there are."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from unriddle import Grid, ModelError
from unriddle.formats.pencil import Layout, Rows, Sheet, cell_reader, read_sheets

FLAG = "*"

_Place = tuple[int, int]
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
    field = Minefield(sheet.read(_CELL), sheet.third_number)
    _check_blanks(sheet, field)
    return field


def _check_blanks(sheet: Sheet, field: Minefield) -> None:
    """Where there is no 0, but two marks for a covered cell, one of them may stand for 0.

    Any layout that fits that reading fits the other too, so the board can only rule it out.
    """
    if any(0 in row for row in field.cells):
        return
    texts = Grid([row.cells for row in sheet.rows]).regions()
    places = {text: cells for text, cells in texts.items() if _CELL(text) is None}
    for mark, blanks in places.items():
        if len(places) > 1 and mark not in ("?", "#") and _could_be_opened(blanks, field):
            raise sheet.rows[blanks[0][0]].line.error(
                f"{mark or 'an empty cell'!r} could be opened or covered: write 0 for an opened "
                "cell, and one mark for all that are covered"
            )


def _could_be_opened(blanks: list[_Place], field: Minefield) -> bool:
    """The game opens all around a 0, and the numbers must find their mines elsewhere."""
    grid = Grid(field.cells)
    board: dict[_Place, Any] = dict.fromkeys(grid) | grid.clues | dict.fromkeys(blanks, 0)
    covered = {place for place, cell in board.items() if cell in (None, FLAG)}
    near = partial(grid.neighbours, diagonal=True)
    sums = [(covered.intersection(near(x)), n) for x, n in board.items() if x not in covered]
    if any(around and not number for around, number in sums):
        return False
    if field.mines is not None:
        sums.append((covered, field.mines))
    return _may_add_up(sums, {place: 1 for place in covered if board[place] == FLAG})


def _may_add_up(sums: list[tuple[set[_Place], int]], mines: dict[_Place, int]) -> bool:
    """False if filling in what each sum forces, beside the `mines` that are known, spoils one."""
    while True:
        known = len(mines)
        for places, number in sums:
            unknown = [place for place in places if place not in mines]
            lacking = number - sum(mines.get(place, 0) for place in places)
            if not 0 <= lacking <= len(unknown):
                return False
            if lacking in (0, len(unknown)):
                mines |= dict.fromkeys(unknown, min(lacking, 1))
        if len(mines) == known:
            return True
