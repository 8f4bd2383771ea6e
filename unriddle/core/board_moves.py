"""The turns and flips of a rectangular board."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import product
from numbers import Integral
from typing import Any

from ..runtime.errors import ModelError
from .numbers import whole
from .unknowns import Cell


@dataclass(frozen=True)
class BoardMove:
    """A function that takes a cell, or a pair of cells, to where it lands."""

    rows: int
    cols: int
    flips_rows: bool
    flips_cols: bool
    transposes: bool

    def __call__(self, place: Any) -> Any:
        if isinstance(place, tuple) and len(place) == 2:
            r, c = place
            if isinstance(r, tuple):
                return self(r), self(c)
            if r in range(self.rows) and c in range(self.cols):
                r = self.rows - 1 - r if self.flips_rows else r
                c = self.cols - 1 - c if self.flips_cols else c
                return (c, r) if self.transposes else (r, c)
            raise ModelError(
                f"{place!r} is off this {self.rows}×{self.cols} board, whose cells count from 0"
            )
        raise ModelError(
            f"{place!r} is no cell (row, column): if a variable's index and value are, use pairs="
        )


def generators(rows: int, cols: int, keeps: Callable[[BoardMove], bool]) -> list[BoardMove]:
    """Enough of the moves that pass the test to make up all of the others that do."""
    chosen: list[BoardMove] = []
    # Where they take one cell on no axis tells them apart.
    reached = {(0, 1)}
    for transposes, flips_rows, flips_cols in product((False, True), repeat=3):
        flags = flips_rows, flips_cols, transposes
        if (transposes and rows != cols) or BoardMove(4, 4, *flags)((0, 1)) in reached:
            continue
        if keeps(move := BoardMove(rows, cols, *flags)):
            chosen.append(move)
            small = [replace(each, rows=4, cols=4) for each in chosen]
            while more := {each(cell) for each in small for cell in reached} - reached:
                reached |= more
    return chosen


def turns_and_flips(
    rows: int | tuple[int, int], cols: int | None = None, *, keeping: Iterable[Cell] = ()
) -> list[BoardMove]:
    """Generators for the symmetries of a board, as `Model.symmetry` takes them.

    Each is a function that moves a cell (row, column), or a pair of cells such as an edge.

    Args:
        rows, cols: The board's size, or its shape. It is square if only one number is given.
        keeping: Cells that may only change places with each other, such as the ends of a path.

    >>> from unriddle import turns_and_flips
    >>> [move((0, 1)) for move in turns_and_flips(8)]
    [(0, 6), (7, 1), (1, 0)]
    """
    if isinstance(rows, tuple) and len(rows) == 2 and cols is None:
        rows, cols = rows
    rows = whole(rows, "a board's size")
    cols = rows if cols is None else whole(cols, "a board's size")
    cells = list(keeping) if isinstance(keeping, Iterable) else [keeping]
    if not all(isinstance(x, tuple) and len(x) == 2 and isinstance(x[0], Integral) for x in cells):
        raise ModelError("keeping= takes a list of cells, such as [(0, 0), (2, 2)]")
    return generators(rows, cols, lambda move: set(map(move, cells)) == set(cells))
