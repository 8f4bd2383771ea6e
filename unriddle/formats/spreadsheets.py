"""The labels that a spreadsheet or a data frame saves around a grid."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from .lines import Line
from .typed import whole_number


def without_labels(lines: Iterable[Line], could_be_cells: bool = False) -> Iterator[Line]:
    """Blank out a line that numbers the columns, and cut off the numbers of the rows below it.

    Where such numbers `could_be_cells` themselves, they are kept, unless the corner is empty.

    >>> from unriddle.formats.lines import read_lines
    >>> [line.cells for line in without_labels(read_lines([",A,B", "1,5,", "2,,7"]))]
    [[], ['5', ''], ['', '7']]
    """
    source, ahead = iter(lines), deque[Line]()
    while line := ahead.popleft() if ahead else next(source, None):
        if not (labels := _labels(line)):
            yield line
            continue
        ahead.extend(islice(source, max(2 * len(labels) + 2 - len(ahead), 0)))
        rows = [row for row in ahead if not row.is_empty][: len(labels)]
        index = [row.cells[0] for row in rows if len(row.cells) > len(labels)]
        is_labelled = len(index) == len(labels) and counts_up(index)
        if is_labelled and not (could_be_cells and _keeps(line, labels, rows)):
            line.text, line.cells = "", []
            for row in rows:
                row.cells = row.cells[1:]
                row.text = (row.separator or " ").join(row.cells)
        yield line


def _labels(line: Line) -> list[str]:
    cells = line.cells[:-1] if line.cells[-1:] == [""] else line.cells
    return cells if counts_up(cells) else cells[1:] if counts_up(cells[1:]) else []


def _keeps(line: Line, labels: list[str], rows: list[Line]) -> bool:
    """Whether the line could be a row like the others, as in a Latin square's standard form."""
    corner, marks = line.cells[0], (*labels, rows[0].cells[0])
    are_numbers = all(whole_number(mark) is not None for mark in marks)
    are_letters = all(len(mark) == 1 and mark.isalpha() for mark in marks)
    if len(line.cells) != len(rows[0].cells) or (len(corner) > 1 and corner.isalpha()):
        return False
    if are_numbers and not corner:
        line.warn("this was taken for the numbers of the columns: if it is a row, start it with .")
        return False
    return are_numbers or are_letters


def counts_up(cells: list[str]) -> bool:
    """Whether they run as 0 1 2, 1 2 3, A B C or r1 r2 r3 do."""
    if len(cells) < 2 or cells[0] == cells[1] or not any(map(str.isalnum, cells[0])):
        return False
    stem = re.sub(r"[0-9].*", "", cells[0])
    found = (whole_number(cell.removeprefix(stem)) for cell in cells)
    if all(len(cell) == 1 and cell.isalpha() for cell in cells):
        found = (ord(cell.upper()) - ord("A") for cell in cells)
    first = next(found)
    return first in (0, 1) and all(each == n for n, each in enumerate(found, first + 1))
