"""Sorts a file's lines into rows of cells, and the gaps and titles between them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ...runtime.errors import ModelError
from ..footers import DATE
from ..lines import Line, read_lines
from ..spreadsheets import without_labels
from ..typed import whole_number
from .cells import BLANKS, CellReader

MAX_SIDE = 200
TOO_LARGE = f"a grid may have at most {MAX_SIDE} cells a side"

_LOOK_AHEAD = 5
_BY = re.compile(r"([0-9]+) ?[x×] ?([0-9]+)", re.IGNORECASE)
_REMARK = re.compile(r"\s#\s*[^\W\d_]{2}.*")
_WORD = re.compile(r"[^\W\d_]{2}")


@dataclass(frozen=True)
class Layout:
    """`cell` must take any cell of the genre, and `is_title` overrules it.

    A genre whose grid is square has `heights`: for a width, the numbers of rows that it may take.
    A space is no cell in a grid that has one of the `spelt_blanks`; nor ever in one that `is_full`,
    where blanks are rare.
    """

    cell: CellReader
    heights: Callable[[int], tuple[int, ...]] | None = None
    has_third_number: bool = False
    spelt_blanks: frozenset[str] = BLANKS
    is_full: bool = False

    def holds(self, text: str) -> bool:
        try:
            self.cell(text)
        except ModelError:
            return False
        return True

    @property
    def takes_words(self) -> bool:
        """Whether a word could be a cell, or cells that are run together."""
        return all(map(self.holds, "abcdefghijklmnopqrstuvwxyz"))


@dataclass
class Row:
    """It may yet prove to be a size line, or a gap if it `is_doubtful`.

    `margin` counts the empty cells that were cut from its ends.
    """

    line: Line
    cells: list[str]
    is_run_together: bool = False
    follows_gap: bool = False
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


def rows_of(source: Iterable[str], layout: Layout) -> Iterator[Row]:
    titles: list[Line] = []
    above: list[str] = []
    widths: set[int] = set()  # Those that the next row may be expected to have.
    follows_gap, alike = True, 0
    for line, below in _with_the_next(without_labels(read_lines(source), could_be_cells=True)):
        if follows_gap and not layout.heights:
            widths = set()
        expected = widths or (_widths_of(_row(below)) if below else widths)
        row = _row(_with_hashes(line, layout, expected) if line.comment else line)
        if line.is_rule and not _could_be_cells(line.text, layout, widths):
            row.cells = []
        if not row.cells:
            # A comment parts nothing, and nor does a ruled line of a table.
            follows_gap |= not re.search("[|+]", line.text) and bool(line.text or not line.comment)
        elif _is_title(row, above, layout):
            titles.append(line)
            follows_gap = True
        else:
            alike = alike + 1 if len(row.cells) == len(above) and not follows_gap else 1
            above, size = row.cells, row.numbers[1:2] * follows_gap
            widths = {*size} if size and layout.heights else {*size, len(above)}
            if len(_trimmed(row.cells)) > MAX_SIDE or alike > 2 * MAX_SIDE + 1:
                raise line.error(f"{TOO_LARGE}, so the file was read no further")
            row.follows_gap, row.titles = follows_gap, titles
            yield row
            follows_gap, titles = False, []
    for title in titles:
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


def without(rows: list[Row], is_gap: Callable[[Row], bool]) -> list[Row]:
    kept: list[Row] = []
    gaps: list[Row] = []
    for row in rows:
        if is_gap(row):
            gaps.append(row)
            continue
        row.follows_gap |= bool(gaps)
        row.titles = [title for each in (*gaps, row) for title in each.titles]
        kept.append(row)
        gaps = []
    for title in (title for gap in gaps for title in gap.titles):
        title.pass_over()
    return kept


def _row(line: Line) -> Row:
    # With spaces inside a cell, the separators only indent the row or divide it into boxes.
    cells = line.words if any(" " in cell for cell in line.cells) else line.cells
    if size := _BY.fullmatch(" ".join(_trimmed(cells))):
        return Row(line, list(size.groups()))
    if len(cells) == 1 and len(cells[0]) > 1:
        return Row(line, list(cells[0]), is_run_together=True)
    return Row(line, cells)


def _is_title(row: Row, above: list[str], layout: Layout) -> bool:
    """Not so a row with a slip in it, which must be reported."""
    if DATE.search(row.line.text):
        return True
    if not _WORD.search(row.line.text):
        return False
    goes_on = any(_WORD.search(cell) and cell in above for cell in row.cells)
    if layout.takes_words and _is_prose(row.line.words) and not goes_on:
        return True
    cells = [cell for cell in row.cells if cell]
    wrong = [cell for cell in cells if not layout.holds(cell)]
    is_name_and_number = len(cells) <= 3 and any(len(cell) > 3 for cell in wrong[:1])
    return 2 * len(wrong) > len(cells) or (is_name_and_number and len(row.line.cells) <= 3)


def _is_prose(words: list[str]) -> bool:
    """A label may be a word; but a row repeats its labels, and capitals do not start a run."""
    if len(words) == 1:
        return bool(re.match(r"[A-Z][a-z]{2}", words[0]))
    long = [word for word in words if re.search(r"[^\W\d]{3}", word)]
    return 0 < len(long) == len(set(long))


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


def _could_be_cells(rule: str, layout: Layout, widths: set[int]) -> bool:
    """Blanks that are run together look like a ruled line, and so do mines and some labels."""
    if re.fullmatch("[-_]+", rule):
        return True
    return all(map(layout.holds, rule)) and (
        not layout.heights or (len(rule) in widths and not re.search("[- ]", rule))
    )


def _with_hashes(line: Line, layout: Layout, widths: set[int]) -> Line:
    """People write # for a black cell, so a comment that is nothing but cells may be some.

    If the genre has no such cell, the row is then refused.
    """
    whole = line.read_as(_REMARK.sub("", line.typed))
    cells = _row(whole).cells
    if not all(cell == "#" or (layout.holds(cell) and not _WORD.search(cell)) for cell in cells):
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
    if layout.takes_words and _WORD.search(line.comment):  # Any word is then made of cells.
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
    filled = [place for place, cell in enumerate(cells) if cell]
    return cells[filled[0] : filled[-1] + 1] if filled else []
