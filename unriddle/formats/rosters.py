"""Wishes for a roster: a row for each person, and a column for each day."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TypeAlias

from ..core.errors import ModelError, suggestion
from .comments import within, without_remark
from .lines import Line, read_lines
from .records import ASIDES, as_column_name

#: For each person and each day, the shift that they would like, or None.
Wishes: TypeAlias = dict[str, dict[str, str | None]]

_PEOPLE = "name", "person", "staff", "employee", "nurse", "who"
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
    (first, *places), known = _columns(heading, shifts), {each.casefold(): each for each in shifts}
    wishes: Wishes = {}
    listed = set[str]()
    for line in people:
        line.cells = [
            cell if place == first else without_remark(cell)
            for place, cell in enumerate(within(line.cells, len(heading.cells)))
        ]
        under = zip_longest(line.cells[1:], heading.cells[1:])
        if any(cell and not title for cell, title in under):
            raise line.error(f"the heading has only {len(places)} days: quote any commas")
        cells = line.cells + [""] * (len(heading.cells) - len(line.cells))
        if not (name := cells[first]) or name.casefold() in listed:
            raise line.error(f"{name} is listed twice: keep one" if name else "give a name first")
        if not line.separator and len(line.cells) <= places[-1]:
            raise line.error(f"give {name} a word for each of the {len(places)} days, or - for any")
        for cell in (cells[place] for place in places):
            if cell.casefold() not in (*known, *_NO_WISH):
                raise line.error(f"{cell!r} is no shift. {suggestion(cell, shifts)}")
        wishes[name] = {heading.cells[at]: known.get(cells[at].casefold()) for at in places}
        listed.add(name.casefold())
    return wishes


def _is_title(line: Line, last: Line) -> bool:
    """It fills one cell; or where spaces part the cells, not as many as a row does."""
    if line.is_delimited:
        return len(last.cells) > 2 and sum(map(bool, line.cells)) == 1
    return bool(line.separator) or len(line.cells) != len(last.cells)


def _columns(heading: Line, shifts: Sequence[str]) -> list[int]:
    """That of the names, and then those of the days. Notes and the like are neither."""
    titles = [as_column_name(cell) for cell in heading.cells]
    first = next((place for place, title in enumerate(titles) if title in _PEOPLE), 0)
    places = [p for p, title in enumerate(titles) if p != first and title not in ASIDES]
    days = [heading.cells[place].casefold() for place in places]
    if not days or {*_NO_WISH, *map(str.casefold, shifts)}.intersection(days):
        raise heading.error("this should be a heading that names each day, as in name,Mon,Tue")
    if len(set(days)) < len(days):
        raise heading.error("a day is named twice: tell them apart, as in Mon 1 and Mon 8")
    return [first, *places]
