"""Finds square grids among their gaps and margins, where a genre's shape can tell those apart."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from math import isqrt
from statistics import mode

from ...runtime.errors import ModelError
from ..spreadsheets import counts_up
from .cells import BLANKS
from .layout import Layout
from .rows import ANY_RULE, Row, blocks_of, without

_LONGEST_PARAGRAPH = 2_000


def likely_squares(rows: list[Row], layout: Layout) -> list[list[Row]] | None:
    """The squares that gaps set apart, if all are such once some empty margins are left out."""
    readings = [rows, without(rows, lambda row: not any(row.cells))]
    if all(len(row.cells) > 1 and not row.cells[-1] for row in rows):
        readings = [each for kept in readings for each in (kept, _cut(kept, slice(-1)))]
    # Where blanks are spelt out, an empty cell is more likely a margin than a blank.
    are_spelt = any(cell and cell in BLANKS for row in rows for cell in row.cells)
    for reading in filter(None, reversed(readings) if are_spelt else readings):
        first = reading[0].cells  # A data frame numbers its columns from 0.
        is_headed = len(reading) == len(first) + 1 and first == [*map(str, range(len(first)))]
        blocks = [reading[1:]] if is_headed else blocks_of(reading)
        if all(len(each) == len(each[0].cells) in layout.squares for each in blocks):
            if is_headed:
                _leave_out(reading[0])
            if reading != rows and not all(all(row.cells) for row in reading):
                rows[0].line.warn("empty cells around the grid were left out: write . for a blank")
            return blocks
    return None


def each_square(rows: Iterable[Row | None], layout: Layout) -> Iterator[list[Row] | ModelError]:
    """As soon as it is whole. Gaps may fall inside one, but what is whole by itself starts anew."""
    waiting: list[Row] = []
    paragraph: list[Row] = []
    for row in chain(rows, [None]):
        is_long = row is not None and len(row.cells) > layout.squares[-1]
        if row and (row.follows_title or is_long) and (waiting or paragraph):
            yield from _squares(waiting + paragraph, layout)
            waiting, paragraph = [], []
        if row and is_long:
            yield _folded(row, layout)
            continue
        if row:
            paragraph.append(row)
            if len(paragraph) < _LONGEST_PARAGRAPH or len(paragraph) % len(row.cells):
                continue
        if waiting and _whole(paragraph, layout):
            yield from _squares(waiting, layout)
            waiting = []
        waiting += paragraph
        if paragraph and _whole(waiting, layout):
            yield from _squares(waiting, layout)
            waiting = []
        paragraph = []
    yield from _squares(waiting, layout)


def _squares(rows: list[Row], layout: Layout) -> Iterator[list[Row] | ModelError]:
    whole, sure = _whole(rows, layout), _sure(rows)
    if not sure:
        return
    width = mode(len(row.cells) for row in _sure(whole) or sure)
    has_clues = any(layout.cell(cell) for row in sure for cell in row.cells)
    if all(layout.is_a_whole_grid(row.cells) for row in sure) and (has_clues or not whole):
        yield from (_folded(row, layout) for row in sure)
    elif whole:
        if sure[0].line.number < whole[0].line.number:
            _leave_out(sure[0])
        yield from (whole[start : start + width] for start in range(0, len(whole), width))
    elif len(sure) == 1 and all(layout.cell(cell) or cell in ("0", "-") for cell in sure[0].cells):
        sure[0].line.pass_over()
    elif odd := [row for row in sure if len(row.cells) != width or width not in layout.squares]:
        yield odd[0].line.error(
            f"this has {len(odd[0].cells)} cells: give each row as many as there are rows"
        )
    else:
        yield sure[0].line.error(
            f"the grid that starts here has {len(sure)} rows, and needs {width}"
        )


def _whole(rows: list[Row], layout: Layout) -> list[Row]:
    """Those that make up squares once the most is left out: gaps, margins, labels and a title."""
    if not (sure := _sure(rows)):
        return []
    width = mode(len(row.cells) for row in sure)
    if width - 1 in layout.squares:
        if len(sure) % width or not len(sure) % (width - 1):
            for edge, inner in (-1, slice(-1)), (0, slice(1, None)):
                if not any(row.cells[edge] for row in rows if len(row.cells) == width):
                    return _whole(_cut(rows, inner, width), layout)
        below = sure[len(sure[0].cells) != width :]
        if len(below) == width - 1 and counts_up([row.cells[0] for row in below]):
            return _cut(below, slice(1, None))
    marks = {cell for row in sure for cell in row.cells}
    every = [r for r in rows if _sure([r]) or (len(r.cells) == width and r.cells[0] in marks)]
    for kept in sure, every:
        first = kept[0].cells
        is_headed = len(first) != width or (len(kept) == width + 1 and counts_up(first))
        for reading in kept, kept[is_headed:]:
            if width in layout.squares and reading and not len(reading) % width:
                return reading
    return []


def _sure(rows: list[Row]) -> list[Row]:
    """Nothing but dashes or separators may be a rule or a gap."""
    return [row for row in rows if any(row.cells) and not ANY_RULE.fullmatch(row.line.text)]


def _cut(rows: list[Row], inner: slice, width: int | None = None) -> list[Row]:
    return [replace(r, cells=r.cells[inner]) if width in (None, len(r.cells)) else r for r in rows]


def _leave_out(row: Row) -> None:
    row.line.warn("this was taken for a title, or for the numbers of the columns, and left out")


def _folded(row: Row, layout: Layout) -> list[Row] | ModelError:
    """A whole grid on one line."""
    count, side = len(row.cells), isqrt(len(row.cells))
    if side**2 != count or side not in layout.squares:
        side = min(layout.squares, key=lambda each: abs(each**2 - count))
        return row.line.error(f"this has {count} cells: a {side}×{side} grid has {side**2}")
    rows = [Row(row.line, row.cells[start : start + side]) for start in range(0, count, side)]
    rows[0].titles = row.titles
    return rows
