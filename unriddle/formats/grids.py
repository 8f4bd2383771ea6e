"""A plain grid of whole numbers: a row to a line, with a dot for a blank."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from statistics import mode

from ..runtime.errors import ModelError
from .footers import DATE
from .lines import Line, read_lines
from .spreadsheets import without_labels
from .typed import whole_number

Grid = list[list[int | None]]

_BLANK = re.compile(r"[._*?xX·•-]?|None")


def write_grid(rows: Sequence[Sequence[object]]) -> str:
    cells = [["." if value is None else str(value) for value in row] for row in rows]
    width = max((len(cell) for row in cells for cell in row), default=1)
    return "".join(" ".join(cell.rjust(width) for cell in row) + "\n" for row in cells)


def read_grids(lines: Iterable[str], blank: int | None = None) -> Iterator[Grid | ModelError]:
    """One grid; or several, if blank lines or titles set squares apart.

    Cells are set apart by spaces or by the file's separator; or else are single characters.
    """
    rows = _rows(without_labels(read_lines(lines), could_be_cells=True))
    blocks = _blocks(_without_rules(list(rows)))
    for block in blocks:
        width = mode(len(row.cells) for row in block)
        if odd := next((row for row in block if len(row.cells) != width), None):
            error = odd.error(f"this has {len(odd.cells)} cells: give each row {width}")
            if len(blocks) == 1:
                raise error
            yield error
            continue
        if len(block) == width + 1 and block[0].cells == [str(n) for n in range(width)]:
            block.pop(0).warn("this was taken for the numbers of the columns, and left out")
        yield [[blank if _BLANK.fullmatch(c) else whole_number(c) for c in r.cells] for r in block]


def _rows(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines, of which only rows keep their cells."""
    is_column = False
    for line in lines:
        cells = _cells(line)
        if len(cells) == 1 and not is_column:
            cells = list(cells[0])
        if _hides_cells(line):
            raise line.error("'#' is no cell: write . for a blank, and words in a comment")
        wrong = [c for c in cells if not _BLANK.fullmatch(c) and whole_number(c) is None]
        if wrong and not line.is_rule:
            if not _is_title(line, cells, wrong):
                raise line.error(f"{wrong[0]!r} is no cell: write a whole number, or . for a blank")
            line.pass_over()
        cells = [] if wrong else cells
        is_column = len(cells) == 1
        yield replace(line, cells=cells)


def _hides_cells(line: Line) -> bool:
    """Whether its comment is nothing but cells, and does not just number a grid or a row."""
    if re.fullmatch("#+ ?[0-9]+" if line.text else "#+( .*|[0-9]{0,2})", line.comment):
        return False
    return bool(re.fullmatch(r"#[#.0-9\s,;]*", line.comment))


def _without_rules(lines: list[Line]) -> list[Line]:
    """Dashes are a row of blanks only if there are as many as a row has cells."""
    rows = [line.cells for line in lines if line.cells and not line.is_rule]
    widths, marks = set(map(len, rows)), {cell for cells in rows for cell in cells}
    for line in (line for line in lines if line.cells and line.is_rule and rows):
        if len(line.cells) not in widths:
            line.cells = []
        elif not marks.issuperset(line.cells):
            line.warn("this was read as a row of blanks: if it is a ruled line, remove it")
    return lines


def _cells(line: Line) -> list[str]:
    has_boxes = line.separator == "|" and " " in "".join(line.cells)
    if has_boxes or re.search(r"[\[\]]", line.text):  # The brackets of Python's lists.
        return re.findall(r"[^\s,;|\[\]]+", line.text)
    return [cell.strip("'") for cell in line.cells]


def _is_title(line: Line, cells: list[str], wrong: list[str]) -> bool:
    has_words = bool(re.search(r"[^\W\d]{3}", line.text)) or "".join(cells).isalpha()
    mostly_wrong = 2 * len(wrong) >= len(list(filter(None, cells)))
    return wrong == cells or (has_words and mostly_wrong) or bool(DATE.search(line.text))


def _blocks(lines: list[Line]) -> list[list[Line]]:
    """Squares, if they can be had by leaving out a spreadsheet's margins; or else one grid."""
    rows = [line for line in lines if line.cells]
    if not rows:
        raise ModelError("there is no grid here: write a row of numbers on each line")
    filled = [row for row in rows if any(row.cells)]
    trailing = all(len(row.cells) > 1 and not row.cells[-1] for row in rows)
    narrowed = [replace(line, cells=line.cells[:-1]) for line in lines] if trailing else lines
    if _are_squares(blocks := _runs(lines, bool)):
        return blocks
    if trailing or len(filled) < len(rows):
        edge = next((row for row in rows if not any(row.cells)), rows[0])
        is_sure = all(all(line.cells) for line in narrowed if any(line.cells))
        for blocks in _runs(lines, any), _runs(narrowed, bool), _runs(narrowed, any):
            if _are_squares(blocks):
                if not is_sure:
                    edge.warn("empty cells around the grid were left out: write . for a blank")
                return blocks
        edge.warn("a row or column of empty cells was kept: remove it, or write . for a blank")
    elif 1 < len(blocks) < len(rows) != len(rows[0].cells):
        blocks[1][0].warn("this was joined to the rows above, since they are not square")
    return [rows]


def _runs(lines: list[Line], is_row: Callable[[list[str]], bool]) -> list[list[Line]]:
    return [list(run) for kept, run in groupby(lines, lambda line: is_row(line.cells)) if kept]


def _are_squares(blocks: list[list[Line]]) -> bool:
    return bool(blocks) and all(len(block) == len(block[0].cells) > 1 for block in blocks)
