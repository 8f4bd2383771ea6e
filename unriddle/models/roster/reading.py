"""Wishes for a roster: a row for each person, and a column for each day."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from unriddle import ModelError
from unriddle.formats import (
    Line,
    as_column_name,
    check_choice,
    check_names,
    plain_name,
    read_lines,
    within,
    without_remark,
)
from unriddle.models.roster.columns import (
    PEOPLE,
    Columns,
    columns_of,
    heading_among,
    without_other_headings,
)

#: For each person and each day, the shift that they would like, or None.
Wishes: TypeAlias = dict[str, dict[str, str | None]]

_NO_WISH = "-", ".", "?", "any"
_PARTICLES = re.compile(r"\b(?:van|von|de[lnr]?|d[aiou]s?|l[ae]|l[ao]s|y|el|al|bin|ten|ter)\b")
_GROUPS = re.compile(
    r"(?:team|ward|shift|group)\b|.*(?: team|staff|shifts?)$|\w+(?:[eo]rs|ists|ants)$", re.I
)


class _Row(NamedTuple):
    """`cells` has one for each day."""

    line: Line
    name: str
    cells: list[str]


def read_wishes(lines: Iterable[str], shifts: Sequence[str]) -> Wishes:
    """The heading names the days. A cell has one of the shifts, in any letter case, or is blank.

    >>> read_wishes(["name,Mon,Tue", "Ann,,Off"], ["day", "off"])
    {'Ann': {'Mon': None, 'Tue': 'off'}}
    """
    known = {shift.casefold(): shift for shift in shifts}
    meanings: dict[str, str | None] = {**dict.fromkeys(_NO_WISH), **known}
    everything = list(read_lines(lines, names=True))
    table = [line for line in everything if not line.is_empty]
    if len(table) < 2:
        raise ModelError("there is no roster here: write name,Mon,Tue and a line for each person")
    place = heading_among(table, meanings)
    for title in table[:place]:
        title.pass_over()
    heading, *below = table[place:]
    below = [x for x in below if x.cells != heading.cells and not x.underlines(heading)]
    columns = columns_of(heading, below, known)
    below = without_other_headings(heading, below, columns, meanings)
    rows = [_row(line, heading, columns, known) for line in below]
    people = [row for row in rows if not _is_no_person(row, meanings)]
    _check_people(people, shifts)
    if not people:
        raise heading.error("there is nobody below this heading: write a line for each person")
    gaps = {line.number for line in everything if not line.words and not line.comment}
    _warn_of_odd_names(people, gaps)
    wishes = {name: [known.get(cell.casefold()) for cell in cells] for _, name, cells in people}
    return {name: dict(zip(columns.days.values(), wishes[name], strict=True)) for name in wishes}


def _row(line: Line, heading: Line, columns: Columns, known: Mapping[str, str]) -> _Row:
    cells, titles = within(line.cells, len(heading.cells)), heading.cells
    name = plain_name(" ".join(cells[at] for at in columns.names if at < len(cells)))
    after = range(max(columns.names) + 1, len(cells))
    untitled = [without_remark(cells[at]) for at in after if not any(titles[at : at + 1])]
    is_short = len(cells) <= max(columns.days)
    wishes = [without_remark("".join(cells[at : at + 1])) for at in columns.days]
    if not any(cell.casefold() in known for cell in cells) and line.is_footer:
        return _Row(line, name, wishes)
    if any(cell.casefold() in known or (cell and not line.separator) for cell in untitled):
        marks = "commas" if line.separator else "name that has a space"
        raise line.error(f"the heading has only {len(wishes)} days: quote any {marks}")
    if is_short and not known.keys().isdisjoint(re.split(r"\W+", name.lower())[1:]):
        raise line.error(f"{name[:40]!r} holds a shift: part the cells as the heading does")
    if is_short and not line.separator:
        raise line.error(f"give {name} a word for each of the {len(wishes)} days, or - for any")
    if stray := next(filter(None, untitled), None):
        line.warn(f"{stray[:40]!r} is under no heading, and is not used: head its column 'notes'")
    return _Row(line, name, wishes)


def _is_no_person(row: _Row, meanings: Mapping[str, str | None]) -> bool:
    """Whether it is a note, a row of totals or a row of dates; if so, says so."""
    line, name, cells = row
    if any(cell.casefold() in meanings for cell in cells):
        return False
    is_a_sentence = len(name.split()) > 5 and _has_small_words(name)
    is_prose = is_a_sentence or bool(re.search(r"[:=!]|^[*(]", name)) or Line(0, name).has_date
    are_figures = any(cells) and all(re.match(r"[0-9=]|$", cell) for cell in cells)
    is_a_group = as_column_name(name) in (*meanings, *PEOPLE)
    is_a_tally = are_figures and (not name or _has_small_words(name))
    if line.is_footer or is_prose or is_a_group or is_a_tally:
        shown = name or next(filter(None, line.cells))
        line.warn(f"{shown[:40]!r} was taken for a note: if it is a person, write - under a day")
        return True
    return False


def _check_people(rows: list[_Row], shifts: Sequence[str]) -> None:
    """Each must have a name of its own, and only shifts."""
    listed = set[str]()
    for line, name, cells in rows:
        if not name or name.casefold() in listed:
            raise line.error(f"{name} is listed twice: keep one" if name else "give a name first")
        listed.add(name.casefold())
        for cell in cells:
            if cell.casefold() not in ("", *_NO_WISH):
                check_choice(line, cell, shifts, "shift")
    check_names({row.name: row.line for row in rows})


def _warn_of_odd_names(rows: list[_Row], gaps: set[int]) -> None:
    """A row with no wish may be a note, if it is set apart, or is not named as the others are."""
    usual = {_shape(row.name) for row in [row for row in rows if any(row.cells)] or rows[:1]}
    is_spaced = all(row.line.number - 1 in gaps for row in rows[1:-1]) and len(rows) > 2
    for line, name, cells in rows:
        is_apart = line.number - 1 in gaps and not is_spaced
        if not any(cells) and (is_apart or _shape(name) not in usual or _GROUPS.match(name)):
            line.warn(
                f"{name[:40]!r} was read as a person with no wishes: if so, write - under a day; "
                "if not, put # and a space before it"
            )
        elif line.is_footer or (name.endswith(":") and not rows[0].name.endswith(":")):
            line.warn(f"{name[:40]!r} was read as a person: if not, put # and a space before it")


def _shape(name: str) -> tuple[bool, bool, bool]:
    """How a name is written. The number of its words tells nothing."""
    is_in_capitals = len(name) > 3 and name.isupper()
    return _has_small_words(name), is_in_capitals, bool(re.search("[0-9]", name))


def _has_small_words(name: str) -> bool:
    return any(word[0].islower() for word in _PARTICLES.sub("", name).split())
