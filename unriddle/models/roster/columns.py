"""Which line of a roster is its heading, and which of its columns are the names and the days."""

import re
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import NamedTuple

from unriddle.formats import Line, as_column_name, is_aside, without_remark

PEOPLE = "name", "fullname", "person", "staff", "employee", "nurse", "who"

_CALENDAR = "date", "day", "weekday", "datum", "tag", "jour", "fecha", "día", "data", "dag"
_PARTS_OF_NAMES = "firstname", "forename", "givenname", "lastname", "surname", "familyname"
#: In English, German, French, Spanish, Italian, Portuguese and Dutch.
_WEEKDAYS = (
    " monday tuesday wednesday thursday friday saturday sunday"
    " montag dienstag mittwoch donnerstag freitag samstag sonntag"
    " lundi mardi mercredi jeudi vendredi samedi dimanche"
    " lunes martes miércoles jueves viernes sábado domingo"
    " lunedì martedì mercoledì giovedì venerdì sabato domenica"
    " segunda terça quarta quinta sexta"
    " maandag dinsdag woensdag donderdag vrijdag zaterdag zondag"
)
_MONTHS = "jan|feb|m[aä]r|a[pvb]r|ma[iy]|ju[nil]|a[uog]|sep|o[ck]t|nov|d[eéi][cz]"
_DATED = re.compile(rf"(?:d|day|tag|jour|día|(?:{_MONTHS})[^\W\d]*)?\W*[0-9]", re.IGNORECASE)
_PLAINLY_DATED = re.compile(
    rf"(?<![^\W\d])(?:day|tag|jour|día|{_MONTHS})|[0-9](?:/[0-9]|([-.])[0-9]+\1)", re.IGNORECASE
)
_OF_TIME = re.compile(f"{_MONTHS}|week|jour|feira", re.IGNORECASE)


class Columns(NamedTuple):
    """The places of those that hold a name, or its parts; and of the days, with their titles."""

    names: list[int]
    days: dict[int, str]


def is_weekday(title: str) -> bool:
    """Whether it starts with the name of one, in full or cut short.

    >>> [is_weekday(title) for title in ("Mon 4", "Thurs", "Mi.", "Mobile")]
    [True, True, True, False]
    """
    word = re.match(r"[^\W\d_]+", title.casefold())
    return word is not None and f" {re.sub('(?<=...)s$', '', word[0])}" in _WEEKDAYS


def heading_among(rows: list[Line], wishes: Collection[str]) -> int:
    """The place of the line that is most like a heading, of those above the first wish."""
    first = next((at for at, row in enumerate(rows) if _has_any(row.cells[1:], wishes)), len(rows))
    width = len(rows[min(first, len(rows) - 1)].cells)

    def likeness(place: int) -> tuple[int, ...]:
        cells = rows[place].cells
        days = sum(map(_is_day, cells[1:]))
        names_people = len(cells) > 1 and any(as_column_name(cell) in PEOPLE for cell in cells)
        if not rows[place].separator:
            return len(cells) >= width - 1 and days, len(cells) == width, names_people
        return days, names_people and any(cells[1:]), sum(map(bool, cells[1:]))

    return max(range(max(first, 1)), key=likeness)


def columns_of(heading: Line, rows: list[Line], shifts: Collection[str]) -> Columns:
    """A column is a day if its title says so, or if it holds wishes. `shifts` are in lower case."""
    if len(heading.cells[0]) > 1 and _is_day(heading.cells[0]):
        if any(len(row.cells) == len(heading.cells) + 1 for row in rows):
            heading.cells.insert(0, "")  # The names have no title.
    titles = list(map(without_remark, heading.cells))
    below = [[row.cells[at] for row in rows if at < len(row.cells)] for at in range(len(titles))]
    names = _names(titles, below, shifts)
    places = [at for at, title in enumerate(titles) if at not in names and not _is_aside(title)]
    if _has_any(titles, shifts):
        places = []
    sure = [at for at in places if _is_day(titles[at])]
    wished = [at for at in places if at not in sure and _has_any(below[at], shifts)]
    is_calendar = len(sure) > len(wished)  # Then the other titles would be known as days too.
    for at, title in enumerate(titles):
        if _lists_days(title, below[at], at in names, is_calendar):
            raise heading.error("the days run down the side: give each a column, as name,Mon,Tue")
    days = {}
    for at in places:
        title, is_blank = titles[at], not any(re.search(r"\w", cell) for cell in below[at])
        if at in sure or (at in wished and not is_calendar):
            days[at] = title
        elif at in wished or (is_blank and not is_calendar):
            heading.warn(f"the column {title!r} was read as a day: if it is none, call it 'notes'")
            days[at] = title
        else:
            heading.warn(f"the column {title!r} holds no shift, so it is not used: call it 'notes'")
    _check_order([*days.values()], heading)
    if not days:
        raise heading.error("this should be a heading that names each day, as in name,Mon,Tue")
    return Columns(names, _told_apart(days, heading))


def without_other_headings(
    heading: Line, rows: list[Line], columns: Columns, wishes: Collection[str]
) -> list[Line]:
    """A heading may have a second line, as of dates, and may come again; but not for other days."""

    def cells(line: Line, places: Iterable[int]) -> list[str]:
        return [cell.casefold() for at in places for cell in line.cells[at : at + 1] if cell]

    labels = {*PEOPLE, *_CALENDAR, *map(as_column_name, cells(heading, columns.names))}
    headings, kept = [cells(heading, columns.days)], list[Line]()
    for place, row in enumerate(rows):
        days = cells(row, columns.days)
        is_labelled = any(as_column_name(cell) in labels for cell in cells(row, columns.names))
        # With no label to say so, figures may be totals, and a single date may be a note's.
        is_dated = len(days) > 1 and all(map(_is_date, days)) and not row.is_total
        if not days or _has_any(days, wishes) or not (is_labelled or is_dated):
            kept.append(row)
        elif not kept or days in headings:
            headings.append(days)
            kept += [] if is_labelled and all(map(_is_day, days)) else [row]
        elif any(_has_any(later.cells, wishes) for later in rows[place:]):
            raise row.error("this is a heading for other days: add them as columns of the first")
        else:
            kept.append(row)
    return kept


def _lists_days(title: str, cells: list[str], holds_names: bool, is_calendar: bool) -> bool:
    """Whether a column does. Sam could be a Saturday, and 1 and 2 could be people."""
    word, filled = as_column_name(title), [cell for cell in cells if cell]
    if not is_calendar and len(filled) > 1 and all(map(is_weekday, filled)):
        return True
    if not is_calendar and word in _CALENDAR:
        return 2 * sum(map(_is_day, filled)) > len(filled)
    dates = [*filter(_is_date, filled)] if holds_names and word not in PEOPLE else []
    return 2 * len(dates) > len(filled) and (len(dates) > 1 or not dates[0].isalpha())


def _names(titles: list[str], below: list[list[str]], shifts: Collection[str]) -> list[int]:
    """Where no title says so, it is the first column of words; or else the first that is used."""
    words = list(map(as_column_name, titles))
    parts = [at for at, word in enumerate(words) if word in _PARTS_OF_NAMES]
    if parts and "name" not in words:
        return parts
    if named := [words.index(word) for word in PEOPLE if word in words]:
        return sorted([named[0], *parts])
    used = [at for at, cells in enumerate(below) if any(cells) or titles[at]] or [0]
    for at in used:
        if at != used[0] and (_is_day(titles[at]) or _has_any(below[at], shifts)):
            break
        if any(re.search(r"[^\W\d]", cell) for cell in below[at]):
            return [at]
    return used[:1]


def _check_order(days: list[str], heading: Line) -> None:
    """A spreadsheet may have sorted them by name, but a roster's rules follow the columns."""
    week = [name[:3] for name in _WEEKDAYS.split()[:7]]
    starts = [day[:3].lower() for day in days if day.isalpha()]
    places = [week.index(start) for start in starts if start in week]
    if len(set(places)) == len(days) and sum((b - a) % 7 for a, b in pairwise(places)) >= 7:
        heading.warn("the days are out of order, and each was taken to follow the one on its left")


def _told_apart(days: dict[int, str], heading: Line) -> dict[int, str]:
    """A day's name may come again a week later, and its initial sooner."""
    places: dict[str, list[int]] = {}
    titles = {}
    for place, (column, day) in enumerate(days.items()):
        earlier = places.setdefault(day.casefold(), [])
        if earlier and not (is_weekday(day) and (len(day) == 1 or place - earlier[-1] >= 5)):
            raise heading.error("a day is named twice: tell them apart, as in Mon 1 and Mon 8")
        earlier.append(place)
        titles[column] = f"{day} ({len(earlier)})" if len(earlier) > 1 else day
    return titles


def _is_day(title: str) -> bool:
    """Not so `Mon notes` or `2nd phone`."""
    words = re.findall(r"[^\W\d_]{4,}", title)
    are_of_time = all(is_weekday(word) or _OF_TIME.match(word) for word in words)
    return are_of_time and (is_weekday(title) or bool(_DATED.match(title)))


def _is_date(text: str) -> bool:
    """Whether it is a day wherever it stands, as a number, an initial or a code is not."""
    return len(text) > 2 and _is_day(text) and bool(is_weekday(text) or _PLAINLY_DATED.search(text))


def _is_aside(title: str) -> bool:
    return is_aside(as_column_name(title)) and not _is_day(title)


def _has_any(cells: list[str], words: Collection[str]) -> bool:
    return any(without_remark(cell).casefold() in words for cell in cells)
