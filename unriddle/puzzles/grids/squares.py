"""Grids of squares."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ...core.board_moves import BoardMove, generators
from ...core.iterables import items_of
from ...core.limits import check_size
from ...core.unknowns import Cell
from ...runtime.errors import ModelError
from .base import BaseGrid, Point

if TYPE_CHECKING:
    import networkx as nx

_STRAIGHT = (-1, 0), (0, -1), (0, 1), (1, 0)
_DIAGONAL = (-1, -1), (-1, 1), (1, -1), (1, 1)


class Grid(BaseGrid):
    """A rectangle of cells, each named (row, column) from 0, some of which hold a clue.

    A corner is named like the cell below it and to its right. Going through a grid gives its
    cells, row by row. All but `blocks` is also in `HexGrid` and `TriangleGrid`.

    Args:
        rows: A list of values for each row, with None for a blank.

    Attributes:
        shape: The number of rows, and of columns.
        clues: A dict from each cell that is not blank to its value.
        lines: The cells of each row, and then those of each column.
        named_lines: A dict of the same, from "row 1" and "column 1" on.
        directions: The steps that `ray` takes along those: (0, 1), (1, 0), (0, -1) and (-1, 0).

    `cell in grid` tests whether a cell is one of its own.

    >>> from unriddle import Grid
    >>> grid = Grid([[None, 3], [1, None]])
    >>> grid.shape, grid.clues, (2, 0) in grid
    ((2, 2), {(0, 1): 3, (1, 0): 1}, False)
    """

    directions = (0, 1), (1, 0), (0, -1), (-1, 0)

    def __init__(self, rows: Iterable[Iterable[Any]]) -> None:
        try:
            values = [list(row) for row in items_of(rows)]
        except TypeError:
            values = []
        if isinstance(rows, str | BaseGrid) or len(set(map(len, values))) != 1 or not values[0]:
            raise ModelError("a grid is a list of rows, which are lists of the same length")
        self.shape = height, width = len(values), len(values[0])
        check_size(variables=height * width)
        self.clues = {(r, c): v for r, c in self if (v := values[r][c]) is not None}
        across = [[(r, c) for c in range(width)] for r in range(height)]
        self.lines = across + [list(column) for column in zip(*across, strict=True)]

    @property
    def named_lines(self) -> dict[str, list[Cell]]:
        names = [f"row {r + 1}" for r in range(self.shape[0])]
        names += [f"column {c + 1}" for c in range(self.shape[1])]
        return dict(zip(names, self.lines, strict=True))

    @classmethod
    def blank(cls, height: int, width: int) -> Grid:
        """A grid with no clues.

        Args:
            height, width: Its number of rows, and of columns.

        >>> from unriddle import Grid
        >>> list(Grid.blank(1, 2))
        [(0, 0), (0, 1)]
        """
        check_size(variables=max(height, 0) * max(width, 0))
        return cls([[None] * width] * height)

    def __iter__(self) -> Iterator[Cell]:
        return itertools.product(range(self.shape[0]), range(self.shape[1]))

    def blocks(self, height: int, width: int) -> list[list[Cell]]:
        """The cells of every rectangle of this size. They overlap.

        Args:
            height, width: The size.

        >>> from unriddle import Grid
        >>> Grid.blank(1, 3).blocks(1, 2)
        [[(0, 0), (0, 1)], [(0, 1), (0, 2)]]
        """
        tops, lefts = range(self.shape[0] - height + 1), range(self.shape[1] - width + 1)
        return [
            list(itertools.product(range(top, top + height), range(left, left + width)))
            for top, left in itertools.product(tops, lefts)
        ]

    def symmetries(self, *, corners: bool = False) -> list[BoardMove]:
        """Like `turns_and_flips`, but only for those that leave the clues as they are.

        Args:
            corners: Whether they are to move the corners, and not the cells.

        >>> from unriddle import Grid
        >>> [move((0, 0)) for move in Grid(["AB", "AB"]).symmetries()]
        [(1, 0)]
        """

        def keeps_clues(move: BoardMove) -> bool:
            return all(self.clues.get(move(cell)) == clue for cell, clue in self.clues.items())

        moves = generators(*self.shape, keeps_clues)
        return [replace(x, rows=x.rows + corners, cols=x.cols + corners) for x in moves]

    def corners(self, cell: Cell) -> list[Cell]:
        r, c = cell
        return [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)]

    def centre(self, cell: Cell) -> Point:
        return cell[1] + 0.5, cell[0] + 0.5

    def point(self, corner: Cell) -> Point:
        return corner[1], corner[0]

    def _joined_corners(self) -> nx.Graph[Cell]:
        """The same as for any grid, in a quarter of the time."""
        import networkx as nx  # Late: it is slow to import.

        return nx.grid_2d_graph(self.shape[0] + 1, self.shape[1] + 1)

    def _cell_at(self, x: float, y: float) -> Cell:
        return round(y - 0.5), round(x - 0.5)

    def _own(self, cell: Cell) -> Cell | None:
        return cell if 0 <= cell[0] < self.shape[0] and 0 <= cell[1] < self.shape[1] else None

    def _pairs(self, diagonal: bool) -> Iterable[tuple[Cell, Cell]]:
        if diagonal:
            return super()._pairs(diagonal)
        rows = self.lines[: self.shape[0]]  # These are in order already.
        return itertools.chain(*map(zip, rows, rows[1:]), *map(itertools.pairwise, rows))

    def _steps(self, cell: Cell, diagonal: bool) -> Iterable[Cell]:
        return _STRAIGHT + _DIAGONAL if diagonal else _STRAIGHT
