"""Grids of hexagons."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from ...core.numbers import whole
from ...core.unknowns import Cell
from ...runtime.errors import ModelError
from .base import Point
from .staggered import StaggeredGrid

#: The length of a side, and the distance between rows.
_SIDE, _ROW = 1 / math.sqrt(3), math.sqrt(3) / 2
_CORNERS = (0, 1), (0, 2), (1, 3), (1, 2), (1, 1), (0, 0)


class HexGrid(StaggeredGrid):
    """Rows of hexagons, each with a corner at its top. It offers all that `Grid` does but `blocks`.

    A cell is (row, column), from 0. A column slants down to the left, so a step is the same
    everywhere: (0, 1) goes right, (1, 0) down to the left, and (1, 1) down to the right.

    ```text
          (0, 0)  (0, 1)                r1c1  r1c2
      (1, 0)  (1, 1)  (1, 2)         r2c1  r2c2  r2c3
          (2, 1)  (2, 2)                r3c1  r3c2
    ```

    Names, as on the right, count along each row as people do, and hints use them.

    Declare variables with `model.int_dict("x", grid, ...)`, since an array would have items that
    are off the board. They draw as hexagons with no `draw=`, and so does a route on one of the
    grid's graphs.

    Args:
        rows: A list of values for each row, with None for a blank. Rows of different lengths are
            centred. Rows of one length make a rectangle, with every second one half a cell to the
            right.
        indents: For any other outline, how far to the right each row begins, in half cells.

    >>> from unriddle import HexGrid
    >>> grid = HexGrid([[1, None], [None, None, None], [7, None]])
    >>> grid.clues, grid.label((2, 1))
    ({(0, 0): 1, (2, 1): 7}, 'r3c1 = 7')
    >>> grid.neighbours((0, 0))
    [(0, 1), (1, 0), (1, 1)]
    """

    directions = (0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0)
    _slants = (1, 0), (1, 1)

    @classmethod
    def hexagon(cls, side: int) -> HexGrid:
        """A large hexagon, with no clues.

        Args:
            side: The number of cells along each side.

        >>> from unriddle import HexGrid
        >>> grid = HexGrid.hexagon(3)
        >>> len(grid), len(grid.lines)
        (19, 15)
        """
        height = 2 * whole(side, "a grid's side") - 1
        return cls._blank(height, lambda r: height - abs(r - height // 2))

    @classmethod
    def triangle(cls, side: int) -> HexGrid:
        """A triangle with one cell at the top, and no clues.

        Args:
            side: The number of cells along each side.

        >>> from unriddle import HexGrid
        >>> list(HexGrid.triangle(2))
        [(0, 0), (1, 0), (1, 1)]
        """
        return cls._blank(whole(side, "a grid's side"), lambda r: r + 1)

    @classmethod
    def blank(cls, height: int, width: int) -> HexGrid:
        """A rectangle with no clues. Every second row is half a cell to the right.

        Args:
            height, width: Its number of rows, and of cells in each.

        >>> from unriddle import HexGrid
        >>> list(HexGrid.blank(3, 1))
        [(0, 0), (1, 1), (2, 1)]
        """
        return cls._blank(whole(height, "a height"), lambda _: whole(width, "a width"))

    @classmethod
    def parallelogram(cls, height: int, width: int) -> HexGrid:
        """A board as in the game of Hex, with no clues. Each row is further to the right.

        Args:
            height, width: Its number of rows, and of cells in each.

        >>> from unriddle import HexGrid
        >>> list(HexGrid.parallelogram(3, 1))
        [(0, 0), (1, 1), (2, 2)]
        """
        return cls._blank(whole(height, "a height"), lambda _: whole(width, "a width"), lean=True)

    @classmethod
    def _regular(cls, height: int) -> dict[str, StaggeredGrid | None]:
        hexagon = cls.hexagon(height // 2 + 1) if height % 2 else None
        return {"hexagon": hexagon, "triangle": cls.triangle(height)}

    def corners(self, cell: Cell) -> list[Cell]:
        # A row of corners zigzags along the top of a row of cells, with its odd ones higher.
        return self._corners_from((cell[0], 2 * cell[1]), _CORNERS)

    def centre(self, cell: Cell) -> Point:
        return cell[1] - cell[0] / 2, cell[0] * _ROW

    def point(self, corner: Cell) -> Point:
        r, c = corner
        return (c - r - 1) / 2, r * _ROW - _SIDE * (1 if c % 2 else 0.5)

    def _cell_at(self, x: float, y: float) -> Cell:
        r = round(y / _ROW)
        return r, round(x + r / 2)

    def _steps(self, cell: Cell, diagonal: bool) -> Iterable[Cell]:
        return sorted(self.directions)  # No two hexagons share only a corner.

    @staticmethod
    def indents_for(lengths: Sequence[int], leans: Sequence[int]) -> list[int]:
        if len(set(lengths)) == 1 and not any(leans):
            return [r % 2 for r in range(len(lengths))]
        steps = (a - b or lean for (a, b), lean in zip(pairwise(lengths), leans, strict=True))
        return list(accumulate(steps, initial=0))

    def _starts(self, indents: Sequence[int]) -> list[int]:
        for r in range(1, len(indents)):
            if (indents[r] - indents[r - 1]) % 2 == 0:
                raise ModelError(
                    f"rows {r} and {r + 1} of these hexagons do not fit together: make their "
                    "lengths differ by an odd number, or indent one by half a cell"
                )
        starts = [(indent + r) // 2 for r, indent in enumerate(indents)]
        least = min(starts)
        return [start - least for start in starts]
