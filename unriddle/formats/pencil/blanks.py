"""Dashes and spaces, which may be blank cells or only layout, in a grid that states no size."""

from __future__ import annotations

import re

from .cells import BLANKS
from .layout import Layout
from .rows import MAX_SIDE, Row, without


def without_rules(rows: list[Row], layout: Layout) -> list[Row]:
    """Dashes as many as the cells of a row are one, unless they frame a grid, or part squares."""
    sure = [row for row in rows if not row.is_doubtful]
    marks, widths = {cell for row in sure for cell in row.cells}, {len(row.cells) for row in sure}
    run_together = {len(row.cells) for row in sure if row.is_run_together}

    def is_rule(place: int, row: Row) -> bool:
        width, mark = len(row.cells), row.cells[0]
        is_other_blank = mark not in marks and "." in marks and mark in BLANKS
        is_usual = width in run_together and not is_other_blank
        above, below = _run(rows, place, -1), _run(rows, place, 1)
        if width not in widths or layout.heights or not (above and below):
            return not is_usual
        parts_squares = above == below == width
        if parts_squares and is_usual:
            row.line.warn("this was taken for a line between two puzzles: if not, state the size")
        elif not parts_squares and not is_usual:
            row.line.warn("this was read as a row of blanks: to be sure, state the size")
        return parts_squares

    doubtful = ((at, row) for at, row in enumerate(rows) if row.is_doubtful and row.line.is_rule)
    rules = {row.line.number for place, row in doubtful if is_rule(place, row)}
    return without(rows, lambda row: row.line.number in rules)


def check_spaces(rows: list[Row], layout: Layout) -> None:
    """Refuse rows that only line up if their spaces are cells, for those cannot be counted."""
    cells = {cell for row in rows for cell in row.cells}
    if layout.is_full or cells & layout.spelt_blanks or any(len(cell) != 1 for cell in cells):
        return
    if any(row.line.is_delimited for row in rows):
        return
    # Uneven gaps are mere untidiness, unless they make all the lines equally long.
    are_level = len({len(row.line.typed) for row in rows}) == 1

    def places(row: Row) -> list[int]:
        found = [mark.start() for mark in re.finditer(r"\S", row.line.typed)]
        return found[: len(row.cells) if are_level else 1]

    if odd := next((row for row in rows if places(row) != places(rows[0])), None):
        mark = "." if "." in layout.spelt_blanks else min(layout.spelt_blanks)
        raise odd.line.error(
            f"this does not line up with the first row: if a space is a cell, write {mark} for it"
        )


def _run(rows: list[Row], place: int, step: int) -> int:
    """How many rows there are from here to the next gap or rule, going up or down."""
    for count in range(MAX_SIDE):
        at = place + (count + 1) * step
        if at not in range(len(rows)) or rows[max(at, at - step)].follows_gap:
            return count
        if count and rows[at].line.is_rule:
            return count
    return MAX_SIDE
