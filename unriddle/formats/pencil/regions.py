"""Genres whose grid is divided into regions, with a label in each cell."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...runtime.errors import ModelError
from .cells import BLANKS, no_cell, number_in
from .plain import write_rows
from .rows import Layout
from .sheets import Sheet, read_sheets

_SIGNS = {"+": "+", "-": "-", "?": "", "": ""} | dict.fromkeys("*xX×·", "*")
_SIGNS |= dict.fromkeys("/÷:", "/")
_CLUE = re.compile(r"([^0-9]?)([0-9]{1,400})(?:\.0+)?([^0-9]?)")


class StarBattle(NamedTuple):
    """The label of each cell's region, and the number of stars in each row, column and region."""

    regions: list[list[str]]
    stars: int


class Cage(NamedTuple):
    """`sign` is one of + - * /, or "" for any operation. A cage with no clue has no `target`."""

    target: int | None
    sign: str
    cells: list[tuple[int, int]]


class Kenken(NamedTuple):
    """The cages are in the order of their first cells."""

    size: int
    cages: list[Cage]


def read_star_battles(lines: Iterable[str]) -> Iterator[StarBattle | ModelError]:
    """Each has a line `ROWS COLS STARS`, and then the region of each cell.

    Args:
        lines: The lines of a file.

    >>> list(read_star_battles(["2 2 1", "AA", "BA"]))
    [StarBattle(regions=[['A', 'A'], ['B', 'A']], stars=1)]
    """
    layout = Layout(_label, lambda size: (size,), has_third_number=True, is_title=_is_prose)
    return read_sheets(lines, layout, _star_battle)


def read_kenkens(lines: Iterable[str]) -> Iterator[Kenken | ModelError]:
    """Each has a grid of clues, and then the cage of each cell.

    Args:
        lines: The lines of a file.

    >>> [kenken] = read_kenkens(["2 2", "4x .", ". 1", "a a", "a b"])
    >>> kenken.cages[0]
    Cage(target=4, sign='*', cells=[(0, 0), (0, 1), (1, 0)])
    """
    return read_sheets(lines, Layout(str, lambda size: (2 * size,), is_title=_is_prose), _kenken)


def write_kenken(clues: Kenken) -> str:
    size, cages = clues
    texts = {min(cells): f"{target}{sign}" for target, sign, cells in cages if target is not None}
    labels = {cell: number for number, (_, _, cells) in enumerate(cages, 1) for cell in cells}
    sides = range(size)
    return write_rows(
        [[x.get((r, c)) for c in sides] for x in (texts, labels) for r in sides], size
    )


def _is_prose(words: list[str]) -> bool:
    """A label may be a word; but a row repeats its labels, and capitals do not start a run."""
    if len(words) == 1:
        return bool(re.match(r"[A-Z][a-z]{2}", words[0]))
    long = [word for word in words if re.search(r"[^\W\d]{3}", word)]
    return 0 < len(long) == len(set(long))


def _label(text: str) -> str:
    if text in BLANKS or (text.startswith("#") and len(text) > 1):
        raise no_cell(text, "the label of its region, such as 1 or A")
    return text if (number := number_in(text)) is None or len(text) > 20 else str(number)


def _in_one_case(labels: list[list[str]]) -> list[list[str]]:
    """Each as it was first spelt."""
    spellings: dict[str, str] = {}
    return [[spellings.setdefault(label.casefold(), label) for label in row] for row in labels]


def _count(labels: list[list[str]]) -> int:
    return len({label for row in labels for label in row})


def _star_battle(sheet: Sheet) -> StarBattle:
    """There are as many regions as rows, which shows whether `a` and `A` are one."""
    size, rows = sheet
    if not size or not any(size.numbers[2:]):
        raise (size or rows[0]).line.error(
            f"say how many stars each row has, with a first line such as {len(rows)} {len(rows)} 1"
        )
    labels = [row.read(_label) for row in rows]
    if _count(labels) != len(rows):
        labels = _in_one_case(labels)
    if _count(labels) == len(rows) + 1:  # Collections mark so a cell that is in no region.
        for row in (row for row in rows if {"@", "#"}.intersection(row.cells)):
            raise row.line.error(
                f"there are {len(rows) + 1} regions, and no cell may be left out of the grid: "
                f"put each in one of {len(rows)}"
            )
    return StarBattle(labels, size.numbers[2])


def _clue(text: str) -> tuple[int, str] | None:
    if text in BLANKS:
        return None
    found = _CLUE.fullmatch(text)
    if not found or (sign := found[1] + found[3]) not in _SIGNS:
        raise no_cell(text, "a clue such as 5+, 1-, 12*, 2/ or 3, or . for a blank")
    return int(found[2]), _SIGNS[sign]


def _kenken(sheet: Sheet) -> Kenken:
    size = len(sheet.rows) // 2
    clues = [row.read(_clue) for row in sheet.rows[:size]]
    grid = [row.read(_label) for row in sheet.rows[size:]]
    # A cage has one clue, which shows whether `a` and `A` are one.
    if sum(clue is not None for row in clues for clue in row) <= _count(_in_one_case(grid)):
        grid = _in_one_case(grid)
    cages: dict[str, Cage] = {}
    for r, labels in enumerate(grid):
        for c, label in enumerate(labels):
            cage = cages.setdefault(label, Cage(None, "", []))
            cage.cells.append((r, c))
            if clue := clues[r][c]:
                if cage.target is not None:
                    raise sheet.rows[r].line.error(
                        f"{sheet.rows[r].cells[c]} is a second clue for the cage {label}: "
                        "remove it, or give its cage a label of its own"
                    )
                cages[label] = cage._replace(target=clue[0], sign=clue[1])
    return Kenken(size, list(cages.values()))
