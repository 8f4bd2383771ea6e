"""What grids of hexagons and of triangles share: rows that begin at different places."""

from __future__ import annotations

import functools
import itertools
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from ...core.iterables import items_of
from ...core.limits import check_size
from ...core.numbers import whole
from ...core.places import Corner, Place
from ...core.unknowns import Cell, cell_name, cells_in
from ...runtime.errors import ModelError
from .base import BaseGrid, Motion

#: How far a corner, or the middle of a side, must be above a cell's centre to be at its top. The
#: slanting sides of a triangle are not so far, and the shoulders of a hexagon are.
_HIGH = 0.27


class StaggeredRows(list[list[Any]]):
    """Rows that remember their grid, so that one which is made from them has its outline."""

    grid: StaggeredGrid


@dataclass(frozen=True)
class GridMove:
    """A function that takes a cell or a corner, or a pair of them, to where it lands."""

    images: dict[Cell, Cell]

    def __call__(self, place: Any) -> Any:
        if place in self.images:
            return self.images[place]
        if not (ends := cells_in(place))[1:]:
            raise ModelError(f"{place!r} is not on this grid: for its corners, give corners=True")
        return tuple(map(self, ends))


class StaggeredGrid(BaseGrid):
    """A grid whose lines run three ways. Each row is indented by a number of half cells."""

    #: The steps down to the left, and down to the right.
    _slants: ClassVar[tuple[Cell, Cell]]

    def __init__(self, rows: Iterable[Iterable[Any]], indents: Iterable[int] | None = None) -> None:
        try:
            values = [list(row) for row in items_of(rows)]
        except TypeError:
            values = []
        if isinstance(rows, str | BaseGrid) or not values or not all(values):
            raise ModelError("a grid is a list of rows, which are lists of one or more values")
        lengths = list(map(len, values))
        check_size(variables=sum(lengths))
        if indents is not None:
            starts = self._starts(_checked(indents, len(lengths)))
        elif isinstance(rows, StaggeredRows) and rows.grid._has_outline(type(self), lengths):
            starts = [line[0][1] for line in rows.grid.lines[: len(lengths)]]
        else:
            starts = self._starts(self.indents_for(lengths, [0] * (len(lengths) - 1)))
        self.shape = self._place(len(values), max(map(sum, zip(starts, lengths, strict=True))))
        self.lines = [
            [self._place(r, start + c) for c in range(lengths[r])] for r, start in enumerate(starts)
        ]
        self._cells = {cell: cell for cell in self}
        held = zip(self, itertools.chain.from_iterable(values), strict=True)
        self.clues = {cell: value for cell, value in held if value is not None}
        self.lines += [line for slant in self._slants for line in self._diagonals(slant)]

    def _has_outline(self, kind: type, lengths: list[int]) -> bool:
        return type(self) is kind and list(map(len, self.lines[: self.shape[0]])) == lengths

    @staticmethod
    @abstractmethod
    def indents_for(lengths: Sequence[int], leans: Sequence[int]) -> list[int]:
        """Each row is centred under the last; or if they are equally long, leans by -1, 0 or 1."""

    @abstractmethod
    def _starts(self, indents: Sequence[int]) -> list[int]:
        """The column of each row's first cell."""

    @classmethod
    def _blank(cls, height: int, length: Callable[[int], int], lean: bool = False) -> Self:
        check_size(variables=height)
        check_size(variables=sum(map(length, range(height))))
        rows = [[None] * length(r) for r in range(height)]
        return cls(rows, range(1, height + 1) if lean else None)

    @classmethod
    @abstractmethod
    def _regular(cls, height: int) -> dict[str, StaggeredGrid | None]:
        """The triangle and the hexagon that have so many rows, where there are such."""

    def _resized(self, height: int, width: int) -> StaggeredGrid:
        """A blank grid with the same outline. A triangle or a hexagon needs only its height."""
        cells, rows = list(self), self.shape[0]
        for outline, grid in self._regular(rows).items():
            if grid and list(grid) == cells:
                if width != height:
                    raise ModelError(f"it is a {outline}, so give rows= alone")
                if grid := self._regular(height)[outline]:
                    return grid
                raise ModelError(f"no such {outline} has {height} rows: choose {height + 1}")
        for lean in False, True:
            if list(self._blank(rows, lambda _: len(self.lines[0]), lean)) == cells:
                return self._blank(height, lambda _: width, lean)
        raise ModelError(
            "its outline is no triangle, hexagon, rectangle or parallelogram. Give the puzzle a "
            "blank board of the size that you want, and leave out rows= and cols="
        )

    def _place(self, row: int, column: int, kind: type[Place] = Place) -> Cell:
        place = kind((row, column))
        place.grid = self
        return place

    def _corners_from(self, start: Cell, steps: Iterable[Cell]) -> list[Cell]:
        return [self._place(start[0] + r, start[1] + c, Corner) for r, c in steps]

    def _own(self, cell: Cell) -> Cell | None:
        return self._cells.get(tuple(cell) if isinstance(cell, list) else cell)

    def _diagonals(self, slant: Cell) -> list[list[Cell]]:
        """From left to right."""
        back, lean = (-slant[0], -slant[1]), 3**-0.5 * (1 if slant == self._slants[0] else -1)

        def across(cell: Cell) -> float:
            x, y = self.centre(cell)
            return round(x + lean * y, 3)

        tops = sorted((cell for cell in self if self._after(cell, back) not in self), key=across)
        return [[top, *self.ray(top, slant)] for top in tops]

    @property
    def named_lines(self) -> dict[str, list[Cell]]:
        named = {f"row {r + 1}": line for r, line in enumerate(self.lines[: self.shape[0]])}
        for way, slant in zip(("left", "right"), self._slants, strict=True):
            for number, line in enumerate(self._diagonals(slant), 1):
                named[f"diagonal {number} down to the {way}"] = line
        return named

    def name(self, cell: Cell) -> str:
        r, c = cell
        if cell not in self:
            raise ModelError(f"{cell} is not in this grid")
        return cell_name((r, c - self.lines[r][0][1]))

    def names_at(self, *corners: Cell) -> list[str]:
        """What to call a corner, or the side between two, for each cell that has it."""
        middle, names = sum(complex(*self.point(each)) for each in corners) / len(corners), []
        for cell in sorted(set.intersection(*(self._cells_at[x] for x in corners)), reverse=True):
            way = middle - complex(*self.centre(cell))
            height = "top" if way.imag < -_HIGH else "bottom" if way.imag > _HIGH else ""
            hand = "left" if way.real < -0.1 else "right" if way.real > 0.1 else ""
            names.append(f"the {f'{height} {hand}'.strip()} of {self.name(cell)}")
        return names

    @functools.cached_property
    def _cells_at(self) -> dict[Cell, set[Cell]]:
        cells: dict[Cell, set[Cell]] = {}
        for cell in self:
            for r, c in self.corners(cell):
                cells.setdefault((r, c), set()).add(cell)
        return cells

    def rows(self, values: Mapping[Cell, Any]) -> list[list[Any]]:
        rows = StaggeredRows(super().rows(values))
        rows.grid = self
        return rows

    def symmetries(self, *, corners: bool = False) -> list[GridMove]:
        motions, count = self._motions(), len(self.directions)
        # The smallest turn and any one flip make up all the others.
        kinds = motions[1:count], motions[count:]
        found = (
            next(filter(None, (self._images(x, corners) for x in kind)), None) for kind in kinds
        )
        return [GridMove(images) for images in found if images]

    def _images(self, motion: Motion, corners: bool) -> dict[Cell, Cell] | None:
        """Where a motion about the board's middle takes each place, if it keeps the clues."""
        centres = {cell: complex(*self.centre(cell)) for cell in self}
        middle = sum(centres.values()) / len(centres)
        images: dict[Cell, Cell] = {}

        def moved(point: complex) -> complex:
            return motion(point - middle) + middle

        for cell, centre in centres.items():
            z = moved(centre)
            image = self._own(self._cell_at(z.real, z.imag))
            if not image or abs(centres[image] - z) > 1e-6:
                return None
            if self.clues.get(image) != self.clues.get(cell):
                return None
            if not corners:
                images[cell] = image
                continue
            ends = {each: complex(*self.point(each)) for each in self.corners(image)}
            for corner in self.corners(cell):
                z = moved(complex(*self.point(corner)))
                images[corner] = next(each for each, at in ends.items() if abs(at - z) < 1e-6)
        return images


def _checked(indents: Iterable[int], height: int) -> list[int]:
    given = [whole(x, "an indent") for x in indents] if isinstance(indents, Iterable) else []
    if len(given) != height:
        raise ModelError(f"indents= takes a number for each row, and this grid has {height}")
    return given
