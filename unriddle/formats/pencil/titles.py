"""Tells a title from a row of cells."""

from __future__ import annotations

import re
from itertools import filterfalse
from string import ascii_lowercase

from ..lines import Line
from .layout import Layout

WORD = re.compile(r"[^\W\d_]{2}")


def is_title(
    line: Line, cells: list[str], above: list[str], layout: Layout, is_first: bool
) -> bool:
    """Not so a row with a slip in it, which must be reported."""
    if line.has_date:
        return True
    cells = [*filter(None, cells)]
    refused = {*filterfalse(layout.holds, {*cells})}  # A row repeats its few marks.
    if not refused and not WORD.search(line.text):
        return False
    wrong = [cell for cell in cells if cell in refused]
    if not WORD.search(line.text):  # It may name the columns, as a b c does, or be an ornament.
        marks = [cell for cell in wrong if not re.match(r"\W?[0-9]", cell)]
        names = {cell for cell in marks if cell[0].isalpha() and is_first}
        return 0 < len(cells) == len(marks if layout.squares else names)
    goes_on = any(WORD.search(cell) and cell in above for cell in cells)
    if takes_words(layout) and _is_prose(line.words, layout) and not goes_on:
        return True
    longest = len(wrong[0]) if wrong else 0
    is_half = 2 * len(wrong) == len(cells) and longest > 2 + line.is_delimited
    return 2 * len(wrong) > len(cells) or is_half or (longest > 3 and len(line.cells) <= 3)


def doubted(titles: list[Line], layout: Layout, *beside: list[str]) -> list[Line]:
    """A square shows that it has lost no row, but a list cannot show that it has lost no grid.

    Nor can a grid that is so garbled that all of its rows pass for titles.
    """
    is_sure = layout.split and 0 < len(titles) < layout.squares[0]
    return [] if is_sure and not any(map(layout.is_a_whole_grid, beside)) else titles


def takes_words(layout: Layout) -> bool:
    """Whether any word could be a cell, or cells that are run together."""
    return all(map(layout.holds, ascii_lowercase))


def _is_prose(words: list[str], layout: Layout) -> bool:
    """A row repeats its labels, if those are words. A run of letters is in capitals."""
    if not layout.holds("word"):
        first, *others = words
        return not others and len(first) > 2 and first.isalpha() and not first.isupper()
    if len(words) == 1:
        return bool(re.match(r"[A-Z][a-z]{2}", words[0]))
    long = [word for word in words if re.search(r"[^\W\d]{3}", word)]
    return 0 < len(long) == len(set(long))
