"""Sorts a file's lines into rows of cells, and the gaps and titles between them."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from ...runtime.errors import ModelError
from ..lines import Line, read_lines
from ..spreadsheets import without_labels
from ..typed import whole_number
from .cells import BLANKS, CellReader
from .layout import Layout
from .titles import WORD, doubted, is_title, takes_words

MAX_SIDE = 200
TOO_LARGE = f"a grid may have at most {MAX_SIDE} cells a side"

_LOOK_AHEAD = 5
_BY = re.compile(r"([0-9]+) ?[x×] ?([0-9]+)", re.IGNORECASE)
_REMARK = re.compile(r"\s#\s*[^\W\d_]{2}.*")
ANY_RULE = re.compile(r"(?=.*[-=+─━═])[-=+|*.:'!\s─-╿]*")


@dataclass
class Row:
    """It may yet prove to be a size line, or a gap if it `is_doubtful`.

    `margin` counts the empty cells that were cut from its ends.
    """

    line: Line
    cells: list[str]
    is_run_together: bool = False
    is_title: bool = False
    follows_gap: bool = False
    follows_title: bool = False
    margin: int = 0
    titles: list[Line] = field(default_factory=list)

    @property
    def is_doubtful(self) -> bool:
        """Blanks that are run together look like a rule, and empty cells like an empty line."""
        return self.line.is_empty and len(set(self.cells)) < 2

    @property
    def numbers(self) -> list[int]:
        """What it would say as a size line."""
        words = _trimmed(self.cells)
        if not 2 <= len(words) <= 3 or self.is_run_together:
            return []
        numbers = [n for n in map(whole_number, words) if n is not None and n >= 0]
        return numbers if len(numbers) == len(words) and all(numbers[:2]) else []

    def read(self, cell: CellReader) -> list[Any]:
        values = []
        for text in self.cells:
            try:
                values.append(cell(text))
            except ModelError as error:
                shown = f"'{text[:20]}'" if text else "nothing"
                raise self.line.error(f"a cell cannot hold {shown}: {error}") from None
        return values


def rows_of(source: Iterable[str], layout: Layout) -> Iterator[Row | None]:
    """None marks a gap at once, for a reader that cannot wait for the row after it."""
    titles: list[Line] = []
    above: list[str] = []
    widths: set[int] = set()  # Those that the next row may be expected to have.
    follows_gap, alike = True, 0
    lines = without_labels(read_lines(source), could_be_cells=not layout.split)
    for line, below in _with_the_next(lines):
        if follows_gap and not layout.heights:
            widths = set()
        if line.comment and not layout.split:
            expected = widths or (_widths_of(_row(below, layout)) if below else widths)
            row = _row(_with_hashes(line, layout, expected), layout)
        else:
            is_column = bool(layout.squares) and len(above) == 1 and not follows_gap
            row = _row(line, layout, is_column, set() if layout.heights else widths)
        is_first = follows_gap or not any(above)
        if _is_a_rule(row, layout, widths) or not (row.cells or row.is_title):
            # A comment or a table's ruled line parts nothing, but for grids that are plainly whole.
            is_inside = re.search("[|+]", line.text) or (line.comment and not line.text)
            follows_gap |= bool(layout.squares) or not is_inside
            if not (line.comment or ANY_RULE.fullmatch(line.text)):
                yield None
        elif row.is_title if layout.split else is_title(line, row.cells, above, layout, is_first):
            titles.append(line)
            follows_gap = True
            yield None
        else:
            alike = alike + 1 if len(row.cells) == len(above) and not follows_gap else 1
            row.follows_gap, row.titles = follows_gap, doubted(titles, layout, above, row.cells)
            row.follows_title = bool(titles)
            above, size = row.cells, row.numbers[1:2] if follows_gap else []
            widths = {*size} if size and layout.heights else {*size, len(above)}
            if not layout.squares and (len(_trimmed(above)) > MAX_SIDE or alike > 2 * MAX_SIDE + 1):
                raise line.error(f"{TOO_LARGE}, so the file was read no further")
            yield row
            follows_gap, titles = False, []
    for title in doubted(titles, layout, above):
        title.pass_over()


def without_margins(rows: list[Row], layout: Layout) -> list[Row]:
    """Where blanks are spelt out, the empty cells that a spreadsheet saves are none of the grid."""
    inside = {cell for row in rows for cell in _trimmed(row.cells)}
    # In a full grid, a column that is empty from top to bottom is a margin too.
    sure = (row for row in rows if row.cells[-1] or not (row.numbers and row.follows_gap))
    shapes = {tuple(map(bool, row.cells)) for row in sure if any(row.cells)}
    is_full = layout.is_full and len(shapes) < 2
    if "" in inside or (layout.holds("") and not inside & BLANKS and not is_full):
        return rows
    for row in rows:
        cells = _trimmed(row.cells)
        row.cells, row.margin = cells, len(row.cells) - len(cells)
    return without(rows, lambda row: not row.cells)


def blocks_of(rows: list[Row]) -> list[list[Row]]:
    """The runs that gaps set apart."""
    starts = [place for place, row in enumerate(rows) if row.follows_gap or not place]
    return [rows[start:end] for start, end in pairwise([*starts, len(rows)])]


def without(rows: list[Row], is_gap: Callable[[Row], bool]) -> list[Row]:
    kept: list[Row] = []
    gaps: list[Row] = []
    for row in rows:
        if is_gap(row):
            gaps.append(row)
            continue
        titles = [title for each in (*gaps, row) for title in each.titles]
        kept.append(replace(row, follows_gap=True, titles=titles) if gaps else row)
        gaps = []
    for title in (title for gap in gaps for title in gap.titles):
        title.pass_over()
    return kept


def _row(line: Line, layout: Layout, is_column: bool = False, widths: Container[int] = ()) -> Row:
    if layout.split:
        found = layout.split(line)
        return Row(line, found or [], is_title=found is None)
    cells = line.cells
    if re.search(r"[][']", line.text) and not any(map(layout.holds, "[]'")):  # As Python prints.
        cells = re.findall(r"[^][\s,;|]+", line.text) if re.search("[][]", line.text) else cells
        cells = [cell if cell == "'" else cell.strip("'") for cell in cells]
    # With spaces inside a cell, the separators only indent the row or divide it into boxes. But
    # among numbers of any size, 1,5 or 1 200 may be one.
    elif " " in "".join(cells) and (line.separator == "|" or not layout.squares):
        cells = line.words
    if not layout.squares and (size := _BY.fullmatch(" ".join(_trimmed(cells)))):
        marks = cells if len(cells) > 1 else [*cells[0]]  # In an akari, 2 x 3 may be a row.
        if len(marks) not in widths or takes_words(layout) or not all(map(layout.holds, marks)):
            return Row(line, list(size.groups()))
    if len(cells) == 1 and len(cells[0]) > 1 and not is_column:
        return Row(line, list(cells[0]), is_run_together=True)
    return Row(line, cells)


def _with_the_next(lines: Iterable[Line]) -> Iterator[tuple[Line, Line | None]]:
    """Each line that has a comment, with the next that has none, if that is near and not blank."""
    waiting: list[Line] = []
    for line in lines:
        if line.comment and len(waiting) < _LOOK_AHEAD:
            waiting.append(line)
            continue
        yield from ((each, None if line.comment or line.is_empty else line) for each in waiting)
        yield line, None
        waiting = []
    yield from ((each, None) for each in waiting)


def _widths_of(row: Row) -> set[int]:
    """Those of the rows around it, whether it proves to be one of them or their size."""
    return {len(row.cells), *row.numbers[1:2]}


def _is_a_rule(row: Row, layout: Layout, widths: set[int]) -> bool:
    """Blanks that are run together look like a ruled line, and so do mines and some labels."""
    text = row.line.text
    if layout.split:  # As no row can be lost in silence, a rule may be drawn in any way.
        could_be_cells = set(row.cells) == {"-"} and len(row.cells) in layout.squares
        return bool(ANY_RULE.fullmatch(text)) and (not could_be_cells or "+" in text)
    if layout.squares and row.is_run_together:
        text = "".join(row.cells)
    if not row.line.is_rule or re.fullmatch("[-_]+", text):
        return False
    fits = not layout.heights or (len(text) in widths and not re.search("[- ]", text))
    return not (fits and all(map(layout.holds, text)))


def _with_hashes(line: Line, layout: Layout, widths: set[int]) -> Line:
    """People write # for a black cell, so a comment that is nothing but cells may be some.

    If the genre has no such cell, the row is then refused.
    """
    whole = line.read_as(_REMARK.sub("", line.typed))
    cells = _row(whole, layout).cells
    if not all(cell == "#" or (layout.holds(cell) and not WORD.search(cell)) for cell in cells):
        return line
    fits = len(cells) in widths
    is_numbering = re.fullmatch("# [0-9]+", line.comment)
    if layout.holds("#"):  # Only the height of a square would show that a row had been lost.
        is_far = all(abs(len(cells) - width) > 1 for width in widths)
        is_banner = is_far and re.fullmatch("#[-#=*]{2,}", whole.text)
        is_plain = len(cells) == 1 or (widths and (is_numbering or is_banner))
        return whole if fits or not (layout.heights or is_plain) else line
    if (
        (widths and not fits)
        or not line.comment.startswith("#")
        or Line(0, line.comment[1:]).is_rule
    ):
        return line
    if takes_words(layout) and WORD.search(line.comment):  # Any word is then made of cells.
        return line
    if line.text:
        return line if not fits and re.fullmatch("# ?[0-9]+", line.comment) else whole
    if re.fullmatch("#+ ?[0-9]*", line.comment):
        return line
    if not line.comment.startswith("# "):
        return whole
    line.warn(f"{line.comment[:20]!r} was taken for a comment: no cell may be written #")
    return line


def _trimmed(cells: list[str]) -> list[str]:
    if all(cells):
        return cells
    filled = [place for place, cell in enumerate(cells) if cell]
    return cells[filled[0] : filled[-1] + 1] if filled else []
