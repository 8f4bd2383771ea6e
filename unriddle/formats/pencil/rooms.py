"""Genres whose grid comes divided into regions, perhaps with a clue in each."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, islice, pairwise
from operator import ne
from typing import Any, NamedTuple

from ...runtime.errors import ModelError
from ..lines import Line
from .cells import BLANKS, Clues, Rows, cell_reader, region_label
from .layout import Layout
from .one_grid import write_rows
from .rows import Row
from .sheets import Sheet, read_sheets

#: Collections mark so a cell that is in no region.
HOLES = "@", "#"

Walls = list[list[bool]]


class Rooms(NamedTuple):
    """A grid of regions, each of which may hold a clue.

    Args:
        clues: A list for each row, of clues or None. A region's clue may be in any of its cells.
        regions: A list for each row, of the label of each cell's region.

    >>> Rooms([[1, None]], [["A", "A"]]).regions
    [['A', 'A']]
    """

    clues: Rows
    regions: Rows


def region_reader(*, holes: bool = False) -> Callable[[Iterable[str]], Iterator[Rows | ModelError]]:
    """A reader for `@puzzle(read=...)`, which yields the label of each cell's region, row by row.

    A label is a word, a number, or any mark but a blank. Some collections put a grid of blanks
    above the labels, where other genres have their clues.

    Args:
        holes: Whether a cell may be `@` or `#`, for one that is in no region. It is then None.

    >>> list(region_reader(holes=True)(["2 3", "A A B", "@ B B"]))
    [[['A', 'A', 'B'], [None, 'B', 'B']]]
    """

    def parse(sheet: Sheet) -> Rows:
        height = sheet.size.numbers[0] if sheet.size else len(sheet.rows)
        above = sheet.rows[: len(sheet.rows) // 2]
        if 2 * len(above) == len(sheet.rows) and all({*row.cells} <= BLANKS for row in above):
            height = len(above)
        elif height != len(sheet.rows):
            raise sheet.error("this genre has no clues: give only the label of each cell's region")
        return _regions(sheet.rows[-height:], holes)

    return lambda lines: read_sheets(lines, _layout(holes, (1, 2)), parse)


def room_reader(*clues: Clues) -> Callable[[Iterable[str]], Iterator[Rooms | ModelError]]:
    """A reader for `@puzzle(read=...)`, which yields `Rooms`: a grid of clues, then one of labels.

    Args:
        clues: What a cell of the first may be, as for `grid_reader`. A region has at most one.

    >>> list(room_reader(range(9))(["1 3", ". 1 .", "A A B"]))
    [Rooms(clues=[[None, 1, None]], regions=[['A', 'A', 'B']])]
    """
    cell = cell_reader(*clues)

    def parse(sheet: Sheet) -> Rooms:
        height, odd = divmod(len(sheet.rows), 2)
        if odd:
            raise sheet.error("give a grid of clues, and then as many rows of the regions' labels")
        above = sheet.rows[:height]
        rooms = Rooms([row.read(cell) for row in above], _regions(sheet.rows[height:], False))
        taken = set()
        for row, values, labels in zip(above, *rooms, strict=True):
            for label in (labels[c] for c, value in enumerate(values) if value is not None):
                if label in taken:
                    raise row.line.error(
                        f"this has a second clue for the region {label}: "
                        "remove it, or give its region a label of its own"
                    )
                taken.add(label)
        return rooms

    return lambda lines: read_sheets(lines, _layout(False, (2,)), parse)


def write_regions(regions: Rows) -> str:
    """The text that a `region_reader` reads.

    Args:
        regions: A list of labels for each row, with None for a hole.

    >>> print(write_regions([["A", None, "B"]]), end="")
    1 3
    A @ B
    """
    return write_rows([[HOLES[0] if label is None else label for label in row] for row in regions])


def write_rooms(rooms: Rooms) -> str:
    """The text that a `room_reader` reads.

    Args:
        rooms: The clues, and the labels.

    >>> print(write_rooms(Rooms([[None, 1, None]], [["A", "A", "B"]])), end="")
    1 3
    . 1 .
    A A B
    """
    clues, regions = rooms
    return write_rows([*clues, *regions], len(regions))


def walls_of(labels: Sequence[Sequence[Any]]) -> tuple[Walls, Walls]:
    """Whether each cell's label differs from the one beside it, and from the one below."""
    beside = [[*map(ne, row, row[1:])] for row in labels]
    return beside, [[*map(ne, *pair)] for pair in pairwise(labels)]


def enclosed(beside: Walls, below: Walls) -> list[list[int]]:
    """The number of each cell's region, from 1 in the order of their first cells."""
    numbers = [[0] * (len(row) + 1) for row in beside]

    def flood(waiting: list[tuple[int, int]], number: int) -> None:
        for r, c in waiting:
            if not numbers[r][c]:
                numbers[r][c] = number
                waiting += [(r, c - 1)] if c and not beside[r][c - 1] else ()
                waiting += [(r - 1, c)] if r and not below[r - 1][c] else ()
                waiting += [(r, c + 1)] if c < len(beside[r]) and not beside[r][c] else ()
                waiting += [(r + 1, c)] if r < len(below) and not below[r][c] else ()

    firsts = ((r, c) for r, row in enumerate(numbers) for c in range(len(row)) if not row[c])
    for number, first in enumerate(firsts, 1):
        flood([first], number)
    return numbers


def _layout(holes: bool, layers: tuple[int, ...]) -> Layout:
    def cell(text: str) -> str | None:
        if text in ("=", "|"):  # Either may be a label, but a line of nothing else is a rule.
            raise ModelError("it is ruling")
        return None if text in BLANKS else _label(text, holes)

    return Layout(cell, is_full=1 in layers, layers=layers)


@lru_cache(maxsize=1000)
def _label(text: str, holes: bool) -> str | None:
    if text in HOLES and not holes:
        raise ModelError("it marks a hole, and this genre has none: write a label such as A")
    if re.fullmatch(r"\[.+|.+\]|--+", text):
        raise ModelError("write a label such as A, with no brackets or ruling around it")
    return None if text in HOLES else region_label(text)


def _regions(rows: list[Row], holes: bool) -> Rows:
    label = partial(_label, holes=holes)
    labels = _in_one_case([row.read(label) for row in rows], rows[0].line)
    if not any(map(any, labels)):
        raise rows[0].line.error("there is no region here: write a label, such as A, in each cell")
    for name, r in islice(_split(labels).items(), 1):
        rows[r].line.warn(
            f"the cells labelled {name} lie apart, but were taken for one region: "
            "if they are several, give each a label of its own"
        )
    return labels


def _in_one_case(labels: Rows, line: Line) -> Rows:
    """`a` and `A` are one, unless any such pair lies apart."""
    firsts: dict[str, str] = {}
    spelling = {x: firsts.setdefault(x.casefold(), x) for x in dict.fromkeys(chain(*labels)) if x}
    if not (others := {first: text for text, first in spelling.items() if text != first}):
        return labels
    alike = [[*map(spelling.get, row)] for row in labels]
    if others.keys() & _split(alike):
        return labels
    first, other = next(iter(others.items()))
    line.warn(f"{first} and {other} were taken for one region: if they are two, relabel one")
    return alike


def _split(labels: Rows) -> dict[str, int]:
    """Each label whose cells are in several pieces, with the row where its second starts."""
    firsts: dict[str, int] = {}
    split: dict[str, int] = {}
    for r, numbers in enumerate(enclosed(*walls_of(labels))):
        for number, label in zip(numbers, labels[r], strict=True):
            if firsts.setdefault(label, number) != number and label:
                split.setdefault(label, r)
    return split
