"""Wishes for a roster: a row for each person, and a column for each day."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from ..core.errors import ModelError, suggestion
from .lines import Line, read_lines

#: For each person and each day, the shift that they would like, or None.
Wishes: TypeAlias = dict[str, dict[str, str | None]]

_NO_WISH = "", "-", ".", "?", "any"


def read_wishes(lines: Iterable[str], shifts: Sequence[str]) -> Wishes:
    """The heading names the days. A cell has one of the shifts, in any letter case, or is blank.

    >>> read_wishes(["name,Mon,Tue", "Ann,,Off"], ["day", "off"])
    {'Ann': {'Mon': None, 'Tue': 'off'}}
    """
    rows = [line for line in read_lines(lines, names=True) if not line.is_empty]
    while len(rows) > 1 and _is_title(rows[0], rows[-1]):
        rows.pop(0).pass_over()
    if len(rows) < 2:
        raise ModelError("there is no roster here: write name,Mon,Tue and a line for each person")
    heading, *people = rows
    days, known = _days(heading, shifts), {shift.casefold(): shift for shift in shifts}
    wishes: Wishes = {}
    for line in people:
        name, *cells = line.cells
        if not name or name.casefold() in map(str.casefold, wishes):
            raise line.error(f"{name} is listed twice: keep one" if name else "give a name first")
        if any(cells[len(days) :]):
            raise line.error(f"the heading has only {len(days)} days: quote any commas")
        if not line.separator and len(cells) < len(days):
            raise line.error(f"give {name} a word for each of the {len(days)} days, or - for any")
        wishes[name] = dict.fromkeys(days)
        for day, cell in zip(days, cells, strict=False):
            if (word := cell.casefold()) not in known and word not in _NO_WISH:
                raise line.error(f"{cell!r} is no shift. {suggestion(cell, shifts)}")
            wishes[name][day] = known.get(word)
    return wishes


def _is_title(line: Line, last: Line) -> bool:
    """It fills one cell; or where spaces part the cells, not as many as a row does."""
    if line.is_delimited:
        return len(last.cells) > 2 and sum(map(bool, line.cells)) == 1
    return bool(line.separator) or len(line.cells) != len(last.cells)


def _days(heading: Line, shifts: Sequence[str]) -> list[str]:
    days = heading.cells[1:]
    while days and not days[-1]:
        days.pop()
    folded = [day.casefold() for day in days]
    if not days or {*_NO_WISH, *map(str.casefold, shifts)}.intersection(folded):
        raise heading.error("this should be a heading that names each day, as in name,Mon,Tue")
    if len(set(folded)) < len(days):
        raise heading.error("a day is named twice: tell them apart, as in Mon 1 and Mon 8")
    return days
