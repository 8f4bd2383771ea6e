"""The ways to give the cells of a piece or a board: as coordinates, as a grid or as a drawing."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice
from numbers import Integral
from typing import Any, TypeAlias

from ..core.iterables import items_of
from ..core.limits import MAX_VARIABLES
from ..core.unknowns import Cell
from ..runtime.errors import ModelError, warn
from .grids import BaseGrid, Grid, HexGrid, TriangleGrid

#: A row and a column; or a layer, a row and a column.
Point: TypeAlias = tuple[int, ...]
Shape: TypeAlias = str | Iterable[Iterable[int]] | Iterable[str]

_MARKS, _BLANK = "Xx#", "."


def cells_of(shape: Shape, what: str, grid: object = None, *, is_sure: bool = False) -> list[Point]:
    """In the order given, with any repeats. `what` names the shape in messages.

    A drawing is read as it would look on `grid`. `is_sure` says that lists are cells, as in JSON.
    """
    if isinstance(shape, BaseGrid):
        return list(shape)
    if isinstance(shape, str):
        return _drawn(shape, what, grid)
    if getattr(shape, "dtype", None) == "bool" and hasattr(shape, "nonzero"):
        shape = zip(*(axis.tolist() for axis in shape.nonzero()), strict=True)
    if not isinstance(shape, Iterable):
        raise ModelError(f'{what} is {shape!r:.60}: give a list of cells, or draw it, as "XX/X."')
    cells = list(islice(items_of(shape), MAX_VARIABLES + 1))
    if len(cells) > MAX_VARIABLES:
        raise ModelError(f"{what} has over {MAX_VARIABLES:,} cells, which is the limit")
    kinds = set(map(type, cells))
    if kinds == {str}:
        return _drawn("/".join(cells), what, grid)
    are_tuples = all(issubclass(kind, tuple) for kind in kinds)
    if not are_tuples or set(map(type, chain.from_iterable(cells))) - {int}:
        cells = [_cell(cell, what) for cell in cells]
    if not is_sure and (not are_tuples or len(cells and cells[0]) > 3):
        _check_is_no_matrix(cells, what)
    if set(map(len, cells)) not in ({2}, {3}, set()):
        odd = next(x for x in cells if len(x) not in (2, 3) or len(x) != len(cells[0]))
        raise ModelError(
            f"{what} has the cell {odd!r:.60}: give every cell two coordinates, or every cell three"
        )
    return cells


def piece_of(shape: Shape, what: str, grid: object) -> list[Point]:
    """The same, for a shape that must have some cells, and each only once."""
    cells = cells_of(shape, what, grid)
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


def _check_is_no_matrix(rows: list[Point], what: str) -> None:
    """Nobody pads a small matrix with an empty row or column, so such rows are cells."""
    if not (any(map(any, rows)) and {*chain.from_iterable(rows)} <= {0, 1}):
        return
    drawing = "/".join("".join(".X"[x] for x in row[:40]) for row in rows[:40])
    advice = f'draw it, as "{drawing}"' if len(drawing) < 40 else "give np.array(rows, dtype=bool)"
    if len(set(rows)) < len(rows) or not {*map(len, rows)} <= {2, 3}:
        raise ModelError(f"{what} looks like a matrix of 0s and 1s, and no list of cells: {advice}")
    if all(map(any, [*rows, *zip(*rows, strict=False)])):
        warn(
            f"{what} was read as the cells {str(rows)[1:-1]}. If it is a matrix of 0s and 1s, "
            f"{advice}; and if not, write each cell as a tuple"
        )


def _drawn(text: str, what: str, grid: object) -> list[Point]:
    layers = [
        [
            row.rstrip()
            for row in textwrap.dedent(layer.replace("/", "\n")).strip("\r\n").split("\n")
        ]
        for layer in text.split("|")
    ]
    used = {*chain.from_iterable(chain(*layers))}
    if strange := sorted(used - {*_MARKS, _BLANK, *" " * isinstance(grid, HexGrid)}):
        raise ModelError(
            f'{what} is drawn with {strange[0]!r}: use "X" for a cell and "." for a gap, with "/" '
            'between rows and "|" between layers, as in "XX/X."'
        )
    marks = [
        (z, r, c)
        for z, rows in enumerate(layers)
        for r, row in enumerate(rows)
        for c, mark in enumerate(row)
        if mark in _MARKS
    ]
    if len(layers) > 1:
        return [*marks]
    cells = [(r, c) for _, r, c in marks]
    if isinstance(grid, HexGrid) and (" " in used or len({r for r, _ in cells}) > 1):
        return [*_as_hexagons(cells, what)]
    return [*(_as_triangles(cells, what, grid) if isinstance(grid, TriangleGrid) else cells)]


def _as_hexagons(marks: list[Cell], what: str) -> list[Cell]:
    """A character is half a cell wide."""
    if len({(r + c) % 2 for r, c in marks}) > 1:
        raise ModelError(
            f"{what} is not drawn as hexagons lie: put a space between cells, and each row half a "
            'cell to one side of the last, as in " X/X X" for three that all touch'
        )
    return [(r, (r + c) // 2) for r, c in marks]


def _as_triangles(marks: list[Cell], what: str, grid: TriangleGrid) -> list[Cell]:
    """The top left of the drawing points up, unless it holds together only the other way."""
    for cells in marks, [(r, c + 1) for r, c in marks]:
        if _is_connected(cells, grid):
            return cells
    if _is_connected(marks, Grid.blank(1, 1)):
        raise ModelError(
            f"{what} falls apart on triangles, since one that points down has no neighbour below: "
            'draw each row as it lies, as in ".X./XXX" for a triangle of four, or list its cells'
        )
    return marks


def _is_connected(cells: list[Cell], grid: BaseGrid) -> bool:
    reached, left = cells[:1], set(cells[1:])
    for r, c in reached:
        beside = left & {(r + down, c + across) for down, across in grid._steps((r, c), False)}
        left -= beside
        reached += beside
    return not left
