"""A board that pieces are laid on: where they fit, and how it can be turned onto itself."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, combinations, permutations, product, starmap
from math import prod
from operator import add, sub
from typing import Any, TypeAlias

from ..core.limits import MAX_TERMS, MAX_VARIABLES
from ..runtime.errors import ModelError
from .grids import BaseGrid, Grid
from .shapes import Point, Shape, cells_of, piece_of

#: The cells that a piece covers, in order.
Placement: TypeAlias = tuple[Point, ...]


class Cubes:
    """What a grid knows of its geometry, but in three dimensions."""

    def images(self, cells: Iterable[Point], turn: bool, flip: bool) -> Iterator[list[Point]]:
        for axes, signs in product(permutations(range(3)), product((1, -1), repeat=3)):
            mirrors = prod(signs) * (-1) ** sum(a > b for a, b in combinations(axes, 2)) < 0
            turns = axes != (0, 1, 2) or -1 in signs[:2]
            if (turn or not turns) and (flip or not mirrors):
                (i, j, k), (a, b, c) = axes, signs
                yield [(a * cell[i], b * cell[j], c * cell[k]) for cell in cells]

    def orientations(self, cells: list[Point], *, turn: bool, flip: bool) -> list[Placement]:
        images = map(sorted, self.images(cells, turn, flip))
        return [*dict.fromkeys(tuple(self.shifted(x, x[0], (0, 0, 0))) for x in images)]

    def shifted(self, cells: Iterable[Point], start: Point, end: Point) -> list[Point]:
        step = tuple(map(sub, end, start))
        return [tuple(map(add, cell, step)) for cell in cells]


class Tray:
    """Any set of squares, hexagons, triangles or cubes. `cells` has them in order."""

    def __init__(self, shape: Shape) -> None:
        self.cells = sorted(dict.fromkeys(cells_of(shape, "the board")))
        self.solid = bool(self.cells) and len(self.cells[0]) == 3
        self.grid: Any = _grid_of(self.cells, "the board")
        self.grid = self.grid or (Cubes() if self.solid else Grid.blank(1, 1))
        # A cell is coded as one number, so that a step is a sum. No step that fits wraps round.
        self._extent = max((max(x) - min(x) for x in zip(*self.cells, strict=True)), default=0)
        self._coded = dict(zip(self._codes(self.cells), self.cells, strict=True))
        self._slides: list[tuple[Point, list[int]]] = []

    def placements(
        self, pieces: Mapping[str, list[Point]], turn: bool, flip: bool | None
    ) -> list[Iterator[Placement]]:
        """For each piece, whose key names it in messages. They are counted, but not yet made."""
        fits: list[list[tuple[list[int], list[int]]]] = []
        total = area = 0
        for what, shape in pieces.items():
            fits.append([])
            for cells in self._orientations(shape, what, turn, flip):
                fits[-1].append(fit := self._fit(cells))
                total, area = total + len(fit[0]), area + len(fit[0]) * len(cells)
                if total > MAX_VARIABLES or area > MAX_TERMS:
                    raise ModelError(
                        f"there are too many ways to lay a piece on these {len(self.cells):,} "
                        f"cells. The limit is {MAX_VARIABLES:,} placements, which may have "
                        f"{MAX_TERMS:,} cells in all: choose a smaller board, or fewer pieces"
                    )
        return [chain.from_iterable(starmap(self._laid, ways)) for ways in fits]

    def moves(self, flip: bool) -> Iterator[dict[Point, Point]]:
        """The turns, and perhaps the flips, that leave it as it is."""
        own = {cell: cell for cell in self.cells}
        for image in self._images(flip) if own else ():
            landed = self.grid.shifted(image, min(image), self.cells[0])
            if landed is not None and all(map(own.__contains__, landed)):
                yield dict(zip(own, map(own.__getitem__, landed), strict=True))

    def _images(self, flip: bool) -> Iterator[list[Point]]:
        if self.solid:
            return self.grid.images(self.cells, True, flip)  # type: ignore[no-any-return]
        centres = [complex(*self.grid.centre(cell)) for cell in self.cells]
        moved = (map(motion, centres) for motion in self.grid._motions(True, flip))
        return ([self.grid._cell_at(z.real, z.imag) for z in each] for each in moved)

    def _orientations(self, cells: list[Point], what: str, turn: bool, flip: bool | None) -> Any:
        is_flat, grid = len(cells[0]) == 2, _grid_of(cells, what)
        if not self.cells:
            return []
        if grid and type(grid) is not type(self.grid):
            raise ModelError(
                f"{what} is from a {type(grid).__name__}, and the board is not: take the board's "
                "cells from one too, as in [cell for cell in grid if cell not in holes]"
            )
        if not is_flat and not self.solid:
            raise ModelError(
                f"{what} has the cell {cells[0]}, but the board is flat: give a row and a column "
                'for each cell, or draw it, as "XX/X."'
            )
        if is_flat and self.solid:
            cells = [(0, *cell) for cell in cells]
        return self.grid.orientations(
            cells, turn=turn, flip=is_flat if flip is None else bool(flip)
        )

    def _fit(self, cells: list[Point]) -> tuple[list[int], list[int]]:
        """The places where the first of these cells can go, and the steps from it to each."""
        steps = [tuple(map(sub, cell, cells[0])) for cell in cells]
        if any(abs(x) > self._extent for step in steps for x in step):
            return [], []
        starts, coded, offsets = self._within_a_slide(cells[0]), self._coded, self._codes(steps)
        for offset in offsets[:0:-1]:
            starts = [start for start in starts if start + offset in coded]
        return starts, offsets

    def _within_a_slide(self, cell: Point) -> list[int]:
        """On triangles, those that point the same way as this one. Otherwise all."""
        for other, codes in self._slides:
            if self.grid.shifted((), cell, other) is not None:
                return codes
        slide = self.grid.shifted
        codes = [code for code, each in self._coded.items() if slide((), cell, each) is not None]
        self._slides.append((cell, codes))
        return codes

    def _laid(self, starts: list[int], offsets: list[int]) -> Iterator[Placement]:
        coded = self._coded
        return zip(
            *([coded[start + offset] for start in starts] for offset in offsets), strict=True
        )

    def _codes(self, cells: list[Point]) -> list[int]:
        radix = 2 * self._extent + 1
        if self.solid:
            return [(z * radix + r) * radix + c for z, r, c in cells]
        return [r * radix + c for r, c in cells]


def _grid_of(cells: list[Point], what: str) -> BaseGrid | None:
    """The grid of hexagons or triangles that any of them came from."""
    grids = (getattr(cell, "grid", None) for cell in cells if type(cell) is not tuple)
    kinds = {type(grid): grid for grid in grids if grid is not None}
    if len(kinds) > 1:
        raise ModelError(f"{what} has both hexagons and triangles: take its cells from one grid")
    return next(iter(kinds.values()), None)


def check_flags(**flags: object) -> None:
    for option, value in flags.items():
        if value not in (True, False):
            raise ModelError(f"{option}= is True or False, and not {value!r:.60}")


def placements(
    piece: Shape, cells: Shape, turn: bool = True, flip: bool | None = None
) -> list[frozenset[Point]]:
    """Every set of cells that a piece could cover, each once.

    Those where it lies as given come first, row by row, and then those of each other orientation.

    Args:
        piece: Its cells. They need not touch, nor be on the board, but none may repeat.
        cells: Those of the board. Their order, and any repeats, make no difference.
        turn: Whether the piece may be rotated.
        flip: Whether its mirror image may be used. By default it may if the piece is *flat*, with
            two coordinates to a cell. Without `turn`, the one mirror image is from left to right;
            so to lay a flat piece only as it is given, write `turn=False, flip=False`.

    A piece or a board may be:

    - Any collection of cells, each (row, column) or (layer, row, column). An array of whole
      numbers has a cell in each row.
    - A drawing, with `X`, `x` or `#` for a cell and `.` for a gap. `/` or a new line begins a row,
      and `|` a layer. A list of rows will do too.
    - A NumPy array of Booleans, which is True at each cell. Lists of 0s and 1s are no such picture:
      they are refused if they repeat, and read as cells, with a warning, if they could be either.
    - A `Grid`, `HexGrid` or `TriangleGrid`, for all of its cells.

    The board decides what shape the cells are. Hexagons and triangles remember their grid, so
    `[cell for cell in grid if cell not in holes]` is a board of them, but pairs that you make
    yourself are squares. A piece's cells are read in the board's coordinates. In a solid board, a
    flat piece is one layer thick, and lies in a layer until it is turned.

    A piece is drawn as it looks on that board. Hexagons have a space between them, which a single
    row can do without. Triangles point up and down in turn: the top left of the drawing points up,
    unless the piece holds together only the other way.

    ```text
    " X/X X"     X       "X X/   X"    X X       ".X./XXX"     ▲       "XXX/XXX"    ▲▼▲
                X X                       X                   ▲▼▲                   ▼▲▼
    ```

    There may be 2,000,000 placements, with 10,000,000 cells in all. More are refused at once.

    >>> from unriddle import Grid, HexGrid, placements
    >>> [sorted(each) for each in placements([(0, 0), (0, 1)], "XX/X.")]
    [[(0, 0), (0, 1)], [(0, 0), (1, 0)]]
    >>> len(placements("XX/X.", Grid.blank(2, 3))), len(placements("XX", HexGrid.hexagon(2)))
    (8, 12)
    """
    check_flags(turn=turn, flip=flip or False)
    tray = Tray(cells)
    [found] = tray.placements({"the piece": piece_of(piece, "the piece", tray.grid)}, turn, flip)
    return [*map(frozenset, found)]
