"""Genres that are a grid with a count for each of its columns and rows."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ...runtime.errors import ModelError
from .cells import CellReader, Clues, Rows, cell_reader
from .layout import Layout
from .rows import MAX_SIDE, TOO_LARGE, Row, rows_of, without_margins

T = TypeVar("T")
Counts = list[int | None]

_COUNTS = range(MAX_SIDE + 1)
_count = cell_reader(_COUNTS, {"?": None}, advice=f"a count up to {MAX_SIDE}, or . for a blank")
_ORDER = "give the columns' counts on a line, the rows' on the next, and then the grid"


def counted_reader(
    make: Callable[[Counts, Counts, Rows], T], *marks: Clues
) -> Callable[[Iterable[str]], Iterator[T | ModelError]]:
    """A reader of the columns' counts on a line, the rows' on the next, and then a grid.

    A line `ROWS COLS` may come first, and a count may be blank.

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
                yield make(*_take_puzzle(rows, cell))
            except ModelError as error:
                yield error
                _skip(rows, lambda row: not _has_numbers(row))

    return read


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
