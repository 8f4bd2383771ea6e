"""Grids of triangles."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from ...core.numbers import whole
from ...core.unknowns import Cell
from ...runtime.errors import ModelError
from .base import Point
from .staggered import StaggeredGrid

#: Half of a side, and the distance between rows.
_COLUMN, _ROW = math.sqrt(3) / 2, 1.5
#: These are for a triangle that points up.
_STRAIGHT = (0, -1), (0, 1), (1, 0)
_DIAGONAL = (-1, -1), (-1, 0), (-1, 1), (0, -2), (0, 2), (1, -2), (1, -1), (1, 1), (1, 2)


class TriangleGrid(StaggeredGrid):
    """Rows of triangles that point up and down in turn. It offers all of `Grid` but `blocks`.

    A cell is (row, column), from 0, and points up if the sum of those is even. Columns are
    upright, so a row may not begin at 0; but names such as r2c1 count along it as people do.

    A line is a strip between two rulings. For `ray`, the steps (0, 1), (1, 1) and (1, -1) follow
    one to the right, down to the right and down to the left, and their negatives go back.
    Variables are declared, and drawn, as on a `HexGrid`.

    Args:
        rows: A list of values for each row, with None for a blank. They are centred. The first
            cell points up, unless the second row is shorter than the first.
        indents: For any other outline, the column at which each row begins.

    >>> from unriddle import TriangleGrid
    >>> grid = TriangleGrid([[1], [None, 2, None]])
    >>> grid.clues, grid.label((1, 2))
    ({(0, 2): 1, (1, 2): 2}, 'r2c2 = 2')
    >>> grid.neighbours((1, 2))
    [(0, 2), (1, 1), (1, 3)]
    """

    directions = (0, 1), (1, 1), (1, -1), (0, -1), (-1, -1), (-1, 1)
    _slants = (1, -1), (1, 1)

    @classmethod
    def triangle(cls, side: int) -> TriangleGrid:
        """A large triangle that points up, with no clues.

        Args:
            side: The number of rows.

        >>> from unriddle import TriangleGrid
        >>> len(TriangleGrid.triangle(4))
        16
        """
        return cls._blank(whole(side, "a grid's side"), lambda r: 2 * r + 1)

    @classmethod
    def hexagon(cls, side: int) -> TriangleGrid:
        """A hexagon, with no clues.

        Args:
            side: The length of each side, if a cell's is 1.

        >>> from unriddle import TriangleGrid
        >>> len(TriangleGrid.hexagon(2))
        24
        """
        height = 2 * whole(side, "a grid's side")
        return cls._blank(height, lambda r: 2 * height - abs(2 * r + 1 - height))

    @classmethod
    def blank(cls, height: int, width: int) -> TriangleGrid:
        """A rectangle with jagged ends, and no clues.

        Args:
            height, width: Its number of rows, and of cells in each.

        >>> from unriddle import TriangleGrid
        >>> list(TriangleGrid.blank(1, 2))
        [(0, 0), (0, 1)]
        """
        return cls._blank(whole(height, "a height"), lambda _: whole(width, "a width"))

    @classmethod
    def parallelogram(cls, height: int, width: int) -> TriangleGrid:
        """A parallelogram with no clues. Each row is further to the right.

        Args:
            height, width: The lengths of its sides, if a cell's is 1.

        >>> from unriddle import TriangleGrid
        >>> list(TriangleGrid.parallelogram(2, 1))
        [(0, 1), (0, 2), (1, 2), (1, 3)]
        """
        length = 2 * whole(width, "a width")
        return cls._blank(whole(height, "a height"), lambda _: length, lean=True)

    @classmethod
    def _regular(cls, height: int) -> dict[str, StaggeredGrid | None]:
        hexagon = None if height % 2 else cls.hexagon(height // 2)
        return {"hexagon": hexagon, "triangle": cls.triangle(height)}

    def shifted(self, cells: Iterable[Cell], start: Cell, end: Cell) -> list[Cell] | None:
        return super().shifted(cells, start, end) if _is_up(start) == _is_up(end) else None

    def corners(self, cell: Cell) -> list[Cell]:
        steps = [(0, 1), (1, 2), (1, 0)] if _is_up(cell) else [(0, 0), (0, 2), (1, 1)]
        return self._corners_from(cell, steps)

    def centre(self, cell: Cell) -> Point:
        return cell[1] * _COLUMN, cell[0] * _ROW + (1 if _is_up(cell) else 0.5)

    def point(self, corner: Cell) -> Point:
        return (corner[1] - 1) * _COLUMN, corner[0] * _ROW

    def _cell_at(self, x: float, y: float) -> Cell:
        return math.floor(y / _ROW), round(x / _COLUMN)

    def _steps(self, cell: Cell, diagonal: bool) -> Iterable[Cell]:
        way = 1 if _is_up(cell) else -1
        return sorted((way * r, c) for r, c in (_STRAIGHT + _DIAGONAL if diagonal else _STRAIGHT))

    def _after(self, cell: Cell, step: Cell) -> Cell:
        if tuple(step) not in self.directions:
            raise ModelError(f"no line of triangles goes by {step}: use one of {self.directions}")
        r, c = cell
        crosses_its_base = step[0] == (1 if _is_up(cell) else -1)
        return (r + step[0], c) if crosses_its_base else (r, c + step[1])

    @staticmethod
    def indents_for(lengths: Sequence[int], leans: Sequence[int]) -> list[int]:
        for r in range(1, len(lengths)):
            if (lengths[r] - lengths[r - 1]) % 2:
                raise ModelError(
                    f"rows {r} and {r + 1} of these triangles cannot both be centred: make their "
                    "lengths differ by an even number"
                )
        pairs = zip(pairwise(lengths), leans, strict=True)
        indents = list(accumulate(((a - b) // 2 or lean for (a, b), lean in pairs), initial=0))
        # A cell that juts out over the row below has no base to share with it.
        least, points_down = min(indents), indents[1:2] > [0]
        return [indent - least + (least + points_down) % 2 for indent in indents]

    def _starts(self, indents: Sequence[int]) -> list[int]:
        if min(indents) < 0:
            raise ModelError(f"a row cannot begin at column {min(indents)}: indents count from 0")
        return list(indents)


def _is_up(cell: Cell) -> bool:
    return (cell[0] + cell[1]) % 2 == 0
