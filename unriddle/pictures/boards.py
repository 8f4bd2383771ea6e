"""Grids of cells: chessboards, tours, sudokus with their cages, nonograms."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from .picture import ACCENT, INK, Canvas, Picture, right_aligned, width_of

Cell = tuple[int, int]
Locate = Callable[[float, float], tuple[float, float]]

_SIDES = (0, 1), (1, 0), (0, -1), (-1, 0)


@dataclass
class Board(Picture):
    """A grid of cells, each of which is named (row, column).

    Args:
        cells: A list of values for each row. None or "" leaves a cell blank.
        chequered: Whether alternate cells are tinted, as on a chessboard.
        filled: The cells to shade solid.
        boxes: The height and width of heavily ruled blocks, as in a sudoku.
        givens: The cells whose values are set apart from the rest, by colour.
        cages: A caption and its cells, for each dashed outline.
        path: Cells to join with a line, in order.
        row_clues, column_clues: A list of values for each, to stand outside the grid.
        caption: A line of text below it.

    >>> from unriddle.pictures import Board
    >>> print(Board([[1, None], [3, 4]]))
    1 ·
    3 4
    """

    cells: Sequence[Sequence[Any]]
    _: KW_ONLY
    chequered: bool = False
    filled: Collection[Cell] = ()
    boxes: tuple[int, int] | None = None
    givens: Collection[Cell] | None = None
    cages: Sequence[tuple[Any, Collection[Cell]]] = ()
    path: Sequence[Cell] = ()
    row_clues: Sequence[Sequence[Any]] = ()
    column_clues: Sequence[Sequence[Any]] = ()
    caption: str = ""

    def __post_init__(self) -> None:
        self.labels = [["" if value is None else str(value) for value in row] for row in self.cells]
        self.rows, self.columns = len(self.labels), max(map(len, self.labels), default=0)
        self.widest = max((width_of(label) for row in self.labels for label in row), default=1) or 1
        self.filled = set(self.filled)

    def text(self) -> str:
        box_rows, box_columns = self.boxes or (self.rows + 1, self.columns + 1)
        lines = []
        for r, row in enumerate(self.labels):
            line = ""
            for c, label in enumerate(row):
                line += "│ " if c and c % box_columns == 0 else ""
                solid = (r, c) in self.filled and not label
                line += (
                    "█" * (self.widest + 1)
                    if solid
                    else right_aligned(label or "·", self.widest) + " "
                )
            if r and r % box_rows == 0:
                lines.append("".join("┼" if char == "│" else "─" for char in line.rstrip()))
            clues = self.row_clues[r] if r < len(self.row_clues) else ()
            lines.append(f"{line} {' '.join(map(str, clues))}".rstrip())
        return "\n".join(lines + [self.caption] * bool(self.caption))

    def paint(self, canvas: Canvas) -> tuple[float, float]:
        side = 18 if self.row_clues or self.column_clues else max(44, 12 * self.widest + 8)
        left = side * max(map(len, self.row_clues), default=0)
        top = side * max(map(len, self.column_clues), default=0)

        def at(row: float, column: float) -> tuple[float, float]:
            return left + side * column, top + side * row

        for r, c in self._all_cells():
            if (r, c) in self.filled or (self.chequered and (r + c) % 2):
                canvas.box(*at(r, c), side, side, fill=INK if (r, c) in self.filled else "#e3d5bd")
        self._rule(canvas, at)
        self._fence(canvas, at)
        if self.path:
            canvas.line([at(r + 0.5, c + 0.5) for r, c in self.path], 2, stroke=ACCENT)
            for r, c in self.path:
                canvas.disc(*at(r + 0.5, c + 0.5), 4 + 4 * self.widest, fill="white", stroke=ACCENT)
        self._write(canvas, at, side)
        right, bottom = at(self.rows, self.columns)
        if self.caption:
            canvas.label(self.caption, left, bottom + 18, 14, text_anchor="start")
        return max(right, left + 8 * len(self.caption)), bottom + 26 * bool(self.caption)

    def _all_cells(self) -> Iterable[Cell]:
        return ((r, c) for r, row in enumerate(self.labels) for c in range(len(row)))

    def _rule(self, canvas: Canvas, at: Locate) -> None:
        box_rows, box_columns = self.boxes or (self.rows or 1, self.columns or 1)
        for heavy in False, True:
            style: dict[str, Any] = {"width": 2} if heavy else {"stroke": "#b8c0c8"}
            for r in range(self.rows + 1):
                if heavy == (r % box_rows == 0 or r == self.rows):
                    canvas.line([at(r, 0), at(r, self.columns)], **style)
            for c in range(self.columns + 1):
                if heavy == (c % box_columns == 0 or c == self.columns):
                    canvas.line([at(0, c), at(self.rows, c)], **style)

    def _fence(self, canvas: Canvas, at: Locate) -> None:
        """A dashed line just inside each cage, and its caption in its first cell."""
        for caption, members in self.cages:
            cage = set(members)
            for r, c in sorted(cage):
                for down, across in _SIDES:
                    if (r + down, c + across) not in cage:
                        ends = [_fence_end(cage, (r, c), (down, across), way) for way in (1, -1)]
                        canvas.line([at(*end) for end in ends], stroke_dasharray="2 3")
            if caption == "":
                continue
            x, y = at(*min(cage))
            canvas.box(x + 2, y + 2, 3 + 6 * len(str(caption)), 11, fill="white")
            canvas.label(str(caption), x + 3, y + 8, 10, text_anchor="start")

    def _write(self, canvas: Canvas, at: Locate, side: int) -> None:
        for r, c in self._all_cells():
            if label := self.labels[r][c]:
                found = self.givens is not None and (r, c) not in self.givens
                colour = "white" if (r, c) in self.filled else ACCENT if found else INK
                size = 12 if self.path or side < 44 else 20 if label.isascii() else 30
                canvas.label(label, *at(r + 0.5, c + 0.5), size, fill=colour)
        for r, clues in enumerate(self.row_clues):
            for place, clue in enumerate(clues, -len(clues)):
                canvas.label(str(clue), *at(r + 0.5, place + 0.4), 11)
        for c, clues in enumerate(self.column_clues):
            for place, clue in enumerate(clues, -len(clues)):
                canvas.label(str(clue), *at(place + 0.4, c + 0.5), 11)


def _fence_end(cage: set[Cell], cell: Cell, side: Cell, way: int) -> tuple[float, float]:
    """One end of the fence along a cell's side: short at a corner, long where the cage bends."""
    (r, c), (down, across) = cell, side
    along = r + way * across, c + way * down
    bends = (along[0] + down, along[1] + across) in cage
    reach = 0.41 if along not in cage else 0.59 if bends else 0.5
    return (
        r + 0.5 + 0.41 * down + reach * way * across,
        c + 0.5 + 0.41 * across + reach * way * down,
    )


def tour_board(visits: Sequence[Cell], *, closed: bool = False, caption: str = "") -> Board:
    """A chessboard on which each square of a route is numbered in the order of its visit.

    Args:
        visits: (row, column) pairs.
        closed: Whether the line returns to its start.
        caption: A line of text below it.

    >>> from unriddle.pictures import tour_board
    >>> print(tour_board([(0, 0), (1, 2)]))
    1 · ·
    · · 2
    """
    order = {cell: step for step, cell in enumerate(visits, 1)}
    rows, columns = (range(max(axis) + 1) for axis in zip(*visits, strict=True))
    cells = [[order.get((r, c)) for c in columns] for r in rows]
    return Board(cells, chequered=True, path=[*visits, *visits[:closed]], caption=caption)
