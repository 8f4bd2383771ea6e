"""Genres that are a grid with a count for each of its columns and rows."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice, product, takewhile
from typing import TypeVar

from ...runtime.errors import ModelError
from .cells import CellReader, Clues, Rows, cell_reader
from .layout import Layout
from .rows import MAX_SIDE, TOO_LARGE, Row, rows_of, without_margins

T = TypeVar("T")
Counts = list[int | None]

_COUNTS = range(MAX_SIDE + 1)
_count = cell_reader(_COUNTS, {"?": None}, advice=f"a count up to {MAX_SIDE}, or . for a blank")
_MARGIN_RULE = re.compile(r"[-=─ ]*[+┼][-=─ ]*")
_ORDER = "give the columns' counts on a line, the rows' on the next, and then the grid"


def counted_reader(
    make: Callable[[Counts, Counts, Rows], T], *marks: Clues
) -> Callable[[Iterable[str]], Iterator[T | ModelError]]:
    """A reader of the columns' counts on a line, the rows' on the next, and then a grid.

    A line `ROWS COLS` may come first, and a count may be blank. The counts may instead stand in the
    margins: each row's at its left or right end, and the columns' above the grid or below it.

    Args:
        make: It takes those three, and returns the puzzle's first argument.
        marks: What a cell of the grid may be, as for `grid_reader`, but not a number.

    >>> read = counted_reader(lambda *parts: parts, "x")
    >>> list(read(["1 0 -", "1", "- x -"]))
    [([1, 0, None], [1], [[None, 'x', None]])]
    """
    cell, layout = cell_reader(*marks), Layout(cell_reader(_COUNTS, "?", *marks))

    def read(lines: Iterable[str]) -> Iterator[T | ModelError]:
        try:
            rows = deque(without_margins([*filter(None, rows_of(lines, layout))], layout))
        except ModelError as error:
            yield error
            return
        while _skip(rows, lambda row: row.is_doubtful):
            try:
                yield make(*(_take_with_margins(rows, cell) or _take_puzzle(rows, cell)))
            except ModelError as error:
                yield error
                _skip(rows, lambda row: not _has_numbers(row))

    return read


def _take_with_margins(rows: deque[Row], cell: CellReader) -> tuple[Counts, Counts, Rows] | None:
    """None unless counts share lines with marks, as in a book. One such line may be a slip."""
    block = [rows[0], *takewhile(lambda row: not row.follows_gap, islice(rows, 1, MAX_SIDE + 2))]
    mixed = [
        row for row in block if _has_numbers(row) and any(_is_mark(x, cell) for x in {*_cut(row)})
    ]
    if not mixed:
        return None
    lines = [_cut(row) for row in block if not _MARGIN_RULE.fullmatch(row.line.text)]
    readings = []
    for start, is_above, is_left in product((0, 1), (True, False), (True, False)):
        with suppress(ModelError, ValueError):
            reading = _with_margins(lines[start:], is_above, is_left, cell)
            if not start or block[0].numbers == [len(reading[1]), len(reading[0])]:
                readings.append(reading)
    if not readings and len(mixed) < 2:
        return None
    for _ in block:
        for title in rows.popleft().titles:
            title.pass_over()
    if not readings or any(each != readings[0] for each in readings):
        raise mixed[0].line.error(
            "the counts seem to be in the margins, but do not fit the grid: give every row and "
            "column one, or . for none, and every cell a mark or a dot, with no empty line inside"
        )
    return readings[0]


def _with_margins(
    lines: list[list[str]], is_above: bool, is_left: bool, cell: CellReader
) -> tuple[Counts, Counts, Rows]:
    """It raises ModelError or ValueError if the counts are not on these sides."""
    down, across = (1 if is_first else -1 for is_first in (is_above, is_left))
    heading, *body = (line[::across] for line in lines[::down])
    [length] = set(map(len, body))
    columns = [*map(_count, heading)]
    if len(columns) == length and columns[0] is None:  # The corner.
        del columns[0]
    if len(columns) != length - 1 or max(len(columns), len(body)) > MAX_SIDE:
        raise ValueError
    grid = [[*map(cell, line[1:])][::across] for line in body[::down]]
    return columns[::across], [_count(line[0]) for line in body[::down]], grid


def _cut(row: Row) -> list[str]:
    """Its cells. Beside a count, the others may be run together."""
    return [part for text in row.cells for part in re.findall("[0-9]+|.", text) or [""]]


def _is_mark(text: str, cell: CellReader) -> bool:
    with suppress(ModelError):
        return cell(text) is not None
    return False


def _take_puzzle(rows: deque[Row], cell: CellReader) -> tuple[Counts, Counts, Rows]:
    first = rows[0]
    size = rows.popleft().numbers if _starts_with_a_size(rows) else None
    if len(rows) < 3:
        rows.clear()
        raise first.line.error(f"the puzzle that starts here is not whole: {_ORDER}")
    above, beside = rows.popleft(), rows.popleft()
    height, width = size or (_length(beside), _length(above))
    if max(height, width) > MAX_SIDE:
        raise first.line.error(TOO_LARGE)
    counts = _read(above, width, _count, "column"), _read(beside, height, _count, "row")

    def is_a_rule(row: Row) -> bool:
        return row.is_doubtful and row.is_run_together and len(row.cells) != width

    grid: Rows = []
    while len(grid) < height and _skip(rows, is_a_rule):
        if rows[0].follows_gap and _has_numbers(rows[0]):
            break
        grid.append(_read(rows.popleft(), width, cell, "column"))
    goes_on = rows and not (rows[0].follows_gap or rows[0].is_doubtful or _has_numbers(rows[0]))
    if len(grid) < height or goes_on:
        found = "more" if goes_on else len(grid)
        raise beside.line.error(f"this counts {height} rows, but the grid has {found}: {_ORDER}")
    return *counts, grid


def _starts_with_a_size(rows: deque[Row]) -> bool:
    """Two numbers are otherwise the counts of a grid that is two wide."""
    if len(size := rows[0].numbers) != 2 or len(rows) < 3:
        return False
    return (
        _has_numbers(rows[2]) or _length(rows[2]) > 2 or size == [*map(_length, (rows[2], rows[1]))]
    )


def _read(row: Row, length: int, cell: CellReader, each: str) -> list[int | None]:
    for title in row.titles:
        title.pass_over()
    if length == 1 and row.is_run_together:
        row.cells = ["".join(row.cells)]
    if not _length(row) <= length <= len(row.cells):
        raise row.line.error(f"this needs {length} cells, one for each {each}: {_ORDER}")
    del row.cells[length:]
    return row.read(cell)


def _length(row: Row) -> int:
    """A spreadsheet pads each row to the longest."""
    return max((place for place, cell in enumerate(row.cells, 1) if cell), default=0)


def _has_numbers(row: Row) -> bool:
    return bool(re.search("[0-9]", row.line.text))


def _skip(rows: deque[Row], is_skipped: Callable[[Row], bool]) -> bool:
    """Whether any are left."""
    while rows and is_skipped(rows[0]):
        rows.popleft()
    return bool(rows)
