"""The ways to give the cells of a piece or a board: as coordinates, as a grid or as a drawing."""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice
from numbers import Integral
from typing import Any, TypeAlias

from ..core.iterables import items_of
from ..core.limits import MAX_VARIABLES
from ..runtime.errors import ModelError
from .grids import BaseGrid

#: A row and a column; or a layer, a row and a column.
Point: TypeAlias = tuple[int, ...]
Shape: TypeAlias = str | Iterable[Iterable[int]] | Iterable[str]

_MARKS, _BLANK = "Xx#", "."


def cells_of(shape: Shape, what: str) -> list[Point]:
    """In the order given, with any repeats. `what` names the shape in messages."""
    if isinstance(shape, BaseGrid):
        return list(shape)
    if isinstance(shape, str):
        return _drawn(shape, what)
    if getattr(shape, "dtype", None) == "bool" and hasattr(shape, "nonzero"):
        shape = zip(*(axis.tolist() for axis in shape.nonzero()), strict=True)
    if not isinstance(shape, Iterable):
        raise ModelError(f'{what} is {shape!r:.60}: give a list of cells, or draw it, as "XX/X."')
    cells = list(islice(items_of(shape), MAX_VARIABLES + 1))
    if len(cells) > MAX_VARIABLES:
        raise ModelError(f"{what} has over {MAX_VARIABLES:,} cells, which is the limit")
    kinds = set(map(type, cells))
    if kinds == {str}:
        return _drawn("/".join(cells), what)
    are_tuples = all(issubclass(kind, tuple) for kind in kinds)
    if not are_tuples or set(map(type, chain.from_iterable(cells))) - {int}:
        cells = [_cell(cell, what) for cell in cells]
    if set(map(len, cells)) not in ({2}, {3}, set()):
        odd = next(x for x in cells if len(x) not in (2, 3) or len(x) != len(cells[0]))
        raise ModelError(
            f"{what} has the cell {odd!r:.60}: give every cell two coordinates, or every cell three"
        )
    return cells


def piece_of(shape: Shape, what: str) -> list[Point]:
    """The same, for a shape that must have some cells, and each only once."""
    cells = cells_of(shape, what)
    if isinstance(shape, BaseGrid) and len({shape.clues.get(cell) for cell in shape}) > 1:
        raise ModelError(
            f"{what} is a grid with several values: pick its cells, as in grid.regions()['X']"
        )
    if not cells:
        raise ModelError(f"{what} has no cells: give it some, or leave it out")
    if twice := [cell for cell, times in Counter(cells).items() if times > 1]:
        raise ModelError(
            f'{what} has the cell {twice[0]} twice: give each once, or draw it, as "XX/X."'
        )
    return cells


def _cell(given: Any, what: str) -> Point:
    numbers: list[Any] = list(given) if isinstance(given, Iterable) else [None]
    if not all(isinstance(x, Integral) and not isinstance(x, bool) for x in numbers):
        raise ModelError(
            f"{what} has {given!r:.60}, which is no cell: give whole numbers, such as (0, 1)"
        )
    # A cell from a grid of hexagons or triangles knows its grid.
    return given if hasattr(given, "grid") else tuple(map(int, numbers))


def _drawn(text: str, what: str) -> list[Point]:
    layers = [
        [row.rstrip() for row in re.split("[/\n]", textwrap.dedent(layer).strip("\r\n"))]
        for layer in text.split("|")
    ]
    if strange := sorted({*chain.from_iterable(chain(*layers))} - {*_MARKS, _BLANK}):
        raise ModelError(
            f'{what} is drawn with {strange[0]!r}: use "X" for a cell and "." for a gap, with "/" '
            'between rows and "|" between layers, as in "XX/X."'
        )
    return [
        (z, r, c) if len(layers) > 1 else (r, c)
        for z, rows in enumerate(layers)
        for r, row in enumerate(rows)
        for c, mark in enumerate(row)
        if mark in _MARKS
    ]
