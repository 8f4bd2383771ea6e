"""Signs that stand on a board, such as bulbs and tents, and the pen that they are drawn with."""

from __future__ import annotations

import cmath
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from ..puzzles.grids import BaseGrid
from ..runtime.errors import ModelError
from .picture import INK, Canvas, Point, fitted

#: A row and a column. A half is between two of them.
Position = tuple[float, float]

_ARROWS = "→↘↓↙←↖↑↗"


class Pen:
    """What a `Mark` is drawn with. A point is (across, down), in cells from the mark's first place.

    Attributes:
        points: Where each of the mark's places is.
        ink: A colour that shows there: white on a black cell.
        grid: One with cells of the board's shape.
    """

    def __init__(
        self, canvas: Canvas, places: Sequence[Point], side: float, ink: str, grid: BaseGrid
    ) -> None:
        self._canvas, self._origin, self._side = canvas, places[0], side
        self.points = [((x - places[0][0]) / side, (y - places[0][1]) / side) for x, y in places]
        self.ink, self.grid = ink, grid

    def disc(self, centre: Point, radius: float, fill: str, outline: str = "none") -> None:
        size = round(radius * self._side, 1)
        self._canvas.disc(*self._at(centre), size, fill=fill, **self._outlined(outline))

    def shape(self, corners: Iterable[Point], fill: str, outline: str = "none") -> None:
        self._canvas.shape([*map(self._at, corners)], fill, **self._outlined(outline))

    def line(self, points: Iterable[Point], width: float, colour: str) -> None:
        self._canvas.lines([[*map(self._at, points)]], width * self._side, stroke=colour)

    def write(self, centre: Point, text: str, size: float) -> None:
        """A long text is made smaller."""
        size = fitted(text, size * self._side, 1.4 * size * self._side)
        self._canvas.label(text, *self._at(centre), size, fill=self.ink)

    def _outlined(self, colour: str) -> dict[str, Any]:
        return {"stroke": colour, "stroke_width": round(self._side / 26, 1)}

    def _at(self, point: Point) -> Point:
        return self._origin[0] + point[0] * self._side, self._origin[1] + point[1] * self._side


class Mark(ABC):
    """The base of all that a `Board` takes as `marks`. For your own, write `symbol` and `paint`.

    Marks are painted in order, over the ruling and under the values. `paint` is given a pen, whose
    points are (across, down), in cells from the mark's first place:

    - `pen.disc(centre, radius, fill, outline="none")`
    - `pen.shape(corners, fill, outline="none")`
    - `pen.line(points, width, colour)`
    - `pen.write(centre, text, size)`
    - `pen.points` says where each of the mark's places is, and `pen.ink` is a colour that shows.

    Args:
        places: One or more of (row, column). Halves lie between cells: (0, 0.5) is on the side
            that parts (0, 0) from (0, 1), and (0.5, 0.5) is on a corner of four squares.

    Attributes:
        symbol: What stands at each place in text, unless a value does.

    >>> from unriddle.pictures import Board, Mark
    >>> class Thermometer(Mark):
    ...     symbol = "o"
    ...     def paint(self, pen):
    ...         pen.line(pen.points, 0.3, "silver")
    ...         pen.disc((0, 0), 0.4, "silver")
    >>> board = Board([[None, 5, None, None]], marks=[Thermometer((0, 0), (0, 1), (0, 2))])
    >>> print(board)
    o 5 o ·
    >>> board.svg().count("silver")
    2
    """

    symbol = "*"

    def __init__(self, *places: Position) -> None:
        self.places = places

    @abstractmethod
    def paint(self, pen: Pen) -> None: ...

    def text(self, grid: BaseGrid) -> str:
        return self.symbol

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {', '.join(map(str, self.places))}>"


class Bulb(Mark):
    """A light bulb, as in an akari.

    >>> from unriddle.pictures import Board, Bulb
    >>> print(Board([[None, None]], marks=[Bulb((0, 1))]))
    · ☼
    """

    symbol = "☼"

    def paint(self, pen: Pen) -> None:
        arc = (cmath.rect(0.25, math.radians(degrees)) for degrees in range(135, 406, 10))
        glass = [(-0.1, 0.2), *((z.real, z.imag - 0.11) for z in arc), (0.1, 0.2)]
        pen.shape(glass, "#ffd43b", pen.ink)
        pen.line([(-0.085, 0.275), (0.085, 0.275)], 0.055, pen.ink)
        pen.line([(-0.05, 0.35), (0.05, 0.35)], 0.055, pen.ink)


class Tent(Mark):
    """A tent.

    >>> from unriddle.pictures import Board, Tent
    >>> print(Board([[None, None]], marks=[Tent((0, 1))]))
    · ▲
    """

    symbol = "▲"

    def paint(self, pen: Pen) -> None:
        pen.shape([(0, -0.3), (0.36, 0.3), (-0.36, 0.3)], "#f6a04d", pen.ink)
        pen.shape([(0, -0.02), (0.12, 0.3), (-0.12, 0.3)], pen.ink)


class Tree(Mark):
    """A tree.

    >>> from unriddle.pictures import Board, Tree
    >>> print(Board([[None, None]], marks=[Tree((0, 1))]))
    · ♣
    """

    symbol = "♣"

    def paint(self, pen: Pen) -> None:
        pen.shape([(-0.05, 0), (0.05, 0), (0.07, 0.38), (-0.07, 0.38)], "#6b4423")
        for centre in (0, -0.19), (-0.16, 0), (0.16, 0), (0, -0.02):
            pen.disc(centre, 0.19, "#2f8a4c")


class Dot(Mark):
    """A small disc, at a cell's centre or between cells, such as the centre of a galaxy.

    Args:
        place: Its row and column, either of which may end in a half.
        colour: "w" or "b", for white or black.

    >>> from unriddle.pictures import Board, Dot
    >>> print(Board([[None] * 3], marks=[Dot((0, 0.5)), Dot((0, 2), "b")]))
     · ○ ·   ●
    """

    def __init__(self, place: Position, colour: str = "w") -> None:
        if colour not in ("w", "b"):
            raise ModelError(f"a dot's colour is {colour!r}: use 'w' or 'b'")
        super().__init__(place)
        self.symbol, self.fill = ("○", "white") if colour == "w" else ("●", INK)

    def paint(self, pen: Pen) -> None:
        pen.disc((0, 0), 0.19, self.fill, pen.ink)


class Numbers(Mark):
    """A few small numbers in one cell, as in a tapa.

    Args:
        cell: Its row and column.
        numbers: They may be any short texts, such as "?".

    >>> from unriddle.pictures import Board, Numbers
    >>> print(Board([[None, None]], marks=[Numbers((0, 1), [1, 1, 3])]))
      · 113
    """

    def __init__(self, cell: Position, numbers: Iterable[Any]) -> None:
        super().__init__(cell)
        self.numbers = list(map(str, numbers if isinstance(numbers, Iterable) else [numbers]))
        self.symbol = ("," if any(x[1:] for x in self.numbers) else "").join(self.numbers)

    def paint(self, pen: Pen) -> None:
        count = len(self.numbers)
        radius, size, start = {1: (0, 0.46, 0), 2: (0.23, 0.38, 225), 3: (0.24, 0.34, 210)}.get(
            count, (0.27, min(0.32, 1.5 / max(count, 1)), 270)
        )
        for place, number in enumerate(self.numbers):
            z = cmath.rect(radius, math.radians(start + 360 * place / count))
            pen.write((z.real, z.imag - 0.04 * (count == 3)), number, size)


class ArrowClue(Mark):
    """A number with an arrow, as in a yajilin.

    Args:
        cell: Its row and column.
        number: It may be any short text, or None for only the arrow.
        step: Where it points, as for the grid's `ray`: (0, 1) is to the right.

    >>> from unriddle.pictures import ArrowClue, Board
    >>> print(Board([[None, None]], marks=[ArrowClue((0, 1), 2, (0, -1))]))
     · 2←
    """

    def __init__(self, cell: Position, number: Any, step: tuple[int, int]) -> None:
        if not isinstance(step, tuple | list) or len(step) != 2 or not any(step):
            raise ModelError(f"an arrow cannot point by {step!r}: write (0, 1) for the right")
        super().__init__(cell)
        self.number, self.step = "" if number is None else str(number), step

    def _heading(self, grid: BaseGrid) -> complex:
        # Two steps, since one would turn a triangle over.
        way = complex(*grid.centre((2 * self.step[0], 2 * self.step[1])))
        way -= complex(*grid.centre((0, 0)))
        return way / abs(way)

    def text(self, grid: BaseGrid) -> str:
        return self.number + _ARROWS[round(8 * cmath.phase(self._heading(grid)) / cmath.tau)]

    def paint(self, pen: Pen) -> None:
        way = self._heading(pen.grid)
        # The arrow is above the number or to its right, so the two never meet.
        aside = way * (-1j if way.real > 1e-6 or (way.real > -1e-6 and way.imag > 0) else 1j)
        middle = 0.27 * aside if self.number else 0

        def points(*offsets: complex) -> list[Point]:
            return [(z.real, z.imag) for z in (middle + way * each for each in offsets)]

        pen.line(points(-0.27, 0.12), 0.045, pen.ink)
        pen.shape(points(0.31, 0.09 + 0.1j, 0.09 - 0.1j), pen.ink)
        if self.number:
            size = 0.46 if len(self.number) == 1 else 0.38
            pen.write((-0.12 * aside.real, -0.12 * aside.imag), self.number, size)
