"""Files with a record on each line, below any titles and a heading."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain
from typing import TypeVar

from ..runtime.errors import ModelError
from .comments import WHOLE_LINE, within, without_remark
from .lines import Line
from .spreadsheets import counts_up

T = TypeVar("T")


_HEADING_WITHIN = 10
_UNIT = re.compile(r"|-|[(\[]\D+[)\]]|s|secs?|seconds|h|hours|mins?|minutes|days|k?m")
_ASIDES = {
    *("", "note", "comment", "remark", "id", "index", "no", "row", "name", "label", "type"),
    *("weight", "cost", "distance", "length", "capacity", "rating", "solution", "answer"),
}


def records(
    lines: Iterable[Line],
    parse: Callable[[Line], T],
    resembles: Callable[[Line], bool] = lambda line: line.holds_numbers,
    titles_between: bool = False,
) -> Iterator[T | ModelError]:
    """What `parse` makes of each line; or else its error, which then names the line.

    A line that fails above the first record is a title, unless it `resembles` a record. A title is
    passed over with a warning; but with no record below it, it was no title. A line that
    fails lower down is passed over too, if it is a total or a note such as "Last updated".

    Args:
        lines: As `read_lines` gives them.
        parse: It takes a line, and returns its record or raises ModelError.
        resembles: It takes a line. By default, a line resembles a record if it `holds_numbers`.
        titles_between: Whether a title may also come between records.

    >>> from unriddle.formats.lines import read_lines
    >>> from unriddle.formats.typed import certain_number
    >>> first, second = records(read_lines(["l0", "4"]), lambda line: certain_number(line.text))
    >>> str(first)[:34], second
    ("line 1: 'l0' is not a whole number", 4)
    """
    titles: list[tuple[Line, ModelError]] = []
    started = False
    for line in lines:
        if line.is_empty:
            continue
        try:
            if line.fault:
                raise ModelError(line.fault)
            record: T | ModelError = parse(line)
        except ModelError as error:
            record = line.error(error)
            if (titles_between or not started) and not (line.is_below_heading or resembles(line)):
                titles.append((line, record))
                continue
            if started and line.is_footer and (line.is_total or not resembles(line)):
                line.pass_over()
                continue
        for title, _ in titles:
            title.pass_over()
        started, titles = True, []
        yield record
    yield from (error for _, error in titles[: None if started else 1])


def every(results: Iterable[T | ModelError]) -> Iterator[T]:
    """The results, up to an error, which is raised. It is for a file that is one instance.

    Args:
        results: As `records` or a reader yields them.

    >>> list(every([1, ModelError("line 2: this is no number")]))
    Traceback (most recent call last):
    unriddle.runtime.errors.ModelError: line 2: this is no number
    """
    for result in results:
        if isinstance(result, ModelError):
            raise result
        yield result


def only(results: Iterable[T | ModelError], kind: str) -> T:
    """The one instance in a piece of text. A second is refused, and an error is raised.

    Args:
        results: As a reader yields them.
        kind: What to call one in a message.

    >>> only([[1, 2]], "list")
    [1, 2]
    """
    found = iter(results)
    for first in every(found):
        if next(found, None) is not None:
            raise ModelError(f"there is more than one {kind} here: give one, or use -f for a batch")
        return first
    raise ModelError(f"this is no {kind}")


def under_heading(
    lines: Iterable[Line], *columns: Collection[str], needs_separator: bool = False
) -> Iterator[Line]:
    """If a line near the top names these columns, the lines below it are cut down to them.

    Args:
        lines: As `read_lines` gives them.
        columns: For each, the names that it may have, as `as_column_name` spells them.
        needs_separator: Whether words between spaces are data, and never a heading.

    >>> from unriddle.formats.lines import read_lines
    >>> [line.cells for line in under_heading(read_lines(["To,From", "B,A"]), {"from"}, {"to"})]
    [['A', 'B']]
    """
    rest = iter(lines)
    top = _top(rest)
    for place, heading in enumerate(top):
        picked = _places(heading, columns) if heading.is_delimited or not needs_separator else None
        if picked := picked or _beside_an_index(heading, top[place + 1 :], len(columns)):
            for title in (each for each in top[:place] if not each.is_empty):
                title.pass_over()
            for row in chain(top[place + 1 :], rest):
                if heading.is_delimited and (row.is_total or _gives_units(row, heading)):
                    row.pass_over()
                elif row.text != heading.text and not row.underlines(heading):
                    yield _cut(row, heading, picked)
            return
    yield from chain(top, rest)


def as_column_name(cell: str) -> str:
    """In lower case and the singular, with no unit in brackets.

    Args:
        cell: A title in a heading.

    >>> as_column_name("Processing times (min)")
    'processingtime'
    """
    name = re.sub(r"(?<=\w)\s*[(\[].*", "", without_remark(cell).lower())
    return re.sub(r"[\W_]|(?<=..)s\W*$", "", name)


def is_aside(name: str) -> bool:
    """Whether a column plainly says something about a record, and is not part of it.

    Args:
        name: As `as_column_name` spells it.

    >>> is_aside("note"), is_aside("machine")
    (True, False)
    """
    return name in _ASIDES


def _top(lines: Iterator[Line]) -> list[Line]:
    """Those that could be the heading. Comments and blank lines do not bring it lower."""
    top, filled = [], 0
    while filled < _HEADING_WITHIN and (line := next(lines, None)):
        top.append(line)
        filled += not line.is_empty
    return top


def _places(line: Line, columns: Iterable[Collection[str]]) -> list[int] | None:
    names = [as_column_name(cell) for cell in line.cells]
    found = [[i for i, name in enumerate(names) if name in column] for column in columns]
    if not all(len(places) == 1 for places in found):
        return None
    if len(found) == 1 and any(map(str.isdigit, names)):  # A label and its data, as in `values 5`.
        return None
    picked = [place for (place,) in found]
    unused = (i for i, name in enumerate(names) if i not in picked and not is_aside(name))
    others = [repr(line.cells[i]) for i in unused]
    if others and len(picked) == 1 and not line.is_delimited:  # A title, such as "My values".
        return None
    if others:
        line.warn(f"the column {' and '.join(others)} is not used: remove it, or call it 'notes'")
    return picked


def _beside_an_index(line: Line, below: list[Line], wanted: int) -> list[int] | None:
    """A data frame saves a heading, whatever its names, that has none for the rows' numbers.

    Of more than two columns, the order cannot be told from names that are not understood. But
    columns that it has only numbered were given to it in their usual order.
    """
    if line.cells[:1] != [""] or not all(line.cells[1:]) or len(line.cells) != wanted + 1:
        return None
    index = [row.cells[0] for row in below if not row.is_empty]
    is_known = counts_up(index) if wanted <= 2 else line.cells[1:] == [*map(str, range(wanted))]
    return list(range(1, wanted + 1)) if is_known else None


def _gives_units(line: Line, heading: Line) -> bool:
    """As `,,,(min)` does, just below the heading."""
    is_next = line.number == heading.number + 1 and line.cells[:1] == [""] and not line.is_empty
    return is_next and all(map(_UNIT.fullmatch, line.cells))


def _cut(line: Line, heading: Line, picked: list[int]) -> Line:
    if line.comment and heading.is_delimited:
        line = _with_hashes(line, picked)
    width, line.is_below_heading = len(heading.cells), True
    if line.text == '""':  # How CSV tells a missing value from a blank line.
        line.text, line.fault = "?", "this value is missing: fill it in, or remove the line"
    if line.is_empty or not any(heading.cells[1:]):
        return line
    row = within(line.cells, width)
    if picked == list(range(width)) and row[width:]:  # No column could be taken for another.
        return line
    cells = [row[place] if place < len(row) else "" for place in picked]
    if not line.dialect.names:
        cells = list(map(without_remark, cells))
    if any(row[width:]):
        line.fault = f"the heading has only {width} cells: quote any commas"
    elif not all(cells):
        name = heading.cells[picked[cells.index("")]]
        line.fault = f"there is nothing under {name!r}: fill it in, or remove the line"
    else:
        line.text, line.cells = " ".join(cells), cells
    return line


def _with_hashes(line: Line, picked: list[int]) -> Line:
    """In a column that is not used, such as `id` or `notes`, a # is data in any file."""
    if WHOLE_LINE.match(line.typed) or max(len(line.cells) - 1, 0) in picked:
        return line
    return whole if (whole := line.read_as(line.typed)).is_delimited else line
