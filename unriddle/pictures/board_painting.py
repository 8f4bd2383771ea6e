"""A board as shapes on a canvas."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from .board_data import BoardData, Cell
from .picture import ACCENT, INK, Canvas

Locate = Callable[[float, float], tuple[float, float]]

_SIDES = (0, 1), (1, 0), (0, -1), (-1, 0)


class Painter:
    def __init__(self, board: BoardData) -> None:
        self.board = board

    def paint(self, canvas: Canvas) -> tuple[float, float]:
        side = (
            18
            if self.board.row_clues or self.board.column_clues
            else max(44, 12 * self.board.widest + 8)
        )
        left = side * max(map(len, self.board.row_clues), default=0)
        top = side * max(map(len, self.board.column_clues), default=0)

        def at(row: float, column: float) -> tuple[float, float]:
            return left + side * column, top + side * row

        for r, c in self._all_cells():
            if (r, c) in self.board.filled or (self.board.chequered and (r + c) % 2):
                canvas.box(
                    *at(r, c), side, side, fill=INK if (r, c) in self.board.filled else "#e3d5bd"
                )
        self._rule(canvas, at)
        self._fence(canvas, at)
        if self.board.path:
            canvas.line([at(r + 0.5, c + 0.5) for r, c in self.board.path], 2, stroke=ACCENT)
            for r, c in self.board.path:
                canvas.disc(
                    *at(r + 0.5, c + 0.5), 4 + 4 * self.board.widest, fill="white", stroke=ACCENT
                )
        self._write(canvas, at, side)
        right, bottom = at(self.board.rows, self.board.columns)
        if self.board.caption:
            canvas.label(self.board.caption, left, bottom + 18, 14, text_anchor="start")
        return max(right, left + 8 * len(self.board.caption)), bottom + 26 * bool(
            self.board.caption
        )

    def _all_cells(self) -> Iterable[Cell]:
        return ((r, c) for r, row in enumerate(self.board.labels) for c in range(len(row)))

    def _rule(self, canvas: Canvas, at: Locate) -> None:
        box_rows, box_columns = self.board.boxes or (self.board.rows or 1, self.board.columns or 1)
        for heavy in False, True:
            style: dict[str, Any] = {"width": 2} if heavy else {"stroke": "#b8c0c8"}
            for r in range(self.board.rows + 1):
                if heavy == (r % box_rows == 0 or r == self.board.rows):
                    canvas.line([at(r, 0), at(r, self.board.columns)], **style)
            for c in range(self.board.columns + 1):
                if heavy == (c % box_columns == 0 or c == self.board.columns):
                    canvas.line([at(0, c), at(self.board.rows, c)], **style)

    def _fence(self, canvas: Canvas, at: Locate) -> None:
        """A dashed line just inside each cage, and its caption in its first cell."""
        for caption, members in self.board.cages:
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
            if label := self.board.labels[r][c]:
                found = self.board.givens is not None and (r, c) not in self.board.givens
                colour = "white" if (r, c) in self.board.filled else ACCENT if found else INK
                size = 12 if self.board.path or side < 44 else 20 if label.isascii() else 30
                canvas.label(label, *at(r + 0.5, c + 0.5), size, fill=colour)
        for r, clues in enumerate(self.board.row_clues):
            for place, clue in enumerate(clues, -len(clues)):
                canvas.label(str(clue), *at(r + 0.5, place + 0.4), 11)
        for c, clues in enumerate(self.board.column_clues):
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
