"""A board as shapes on a canvas."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise, product
from typing import Any

from .board_data import BoardData, Cell, borders, label_of
from .picture import ACCENT, INK, Canvas, Point, colour_of, width_of

_SIDES = (0, 1), (1, 0), (0, -1), (-1, 0)
_RULE, _DARK_RULE, _BLOCKED, _CHEQUER = "#b8c0c8", "#616e7c", "#d5dbe1", "#e3d5bd"


class Painter:
    """Paints a board in layers, from its shading up to its text."""

    def __init__(self, board: BoardData, canvas: Canvas) -> None:
        self.board, self.canvas, self.values = board, canvas, board.values()
        least = 52 if board.notes or board.sums else 44
        small = board.row_clues or board.column_clues
        self.side = 18 if small else max(least, 12 * board.widest + 8)
        self.margin = int(bool(board.outside))
        self.left = self.side * (self.margin + max(map(len, board.row_clues), default=0))
        self.top = self.side * (self.margin + max(map(len, board.column_clues), default=0))
        # Among sums, blocked cells are grey, so that the clues on them can be in ink.
        self.solid = () if board.sums else board.filled

    def paint(self) -> tuple[float, float]:
        board = self.board
        self._shade()
        self._rule()
        self._fence()
        # A line shows on a pearl, unless that would strike through a value.
        self._set_pearls(board.pearls.keys() - self.values.keys())
        self._join()
        self._circle()
        self._set_pearls(board.pearls.keys() & self.values.keys())
        self._write_values()
        self._write_small_clues()
        self._write_outer_clues()
        right, bottom = self._at(board.rows + self.margin, board.columns + self.margin)
        if board.caption:
            self.canvas.label(board.caption, self.left, bottom + 18, 14, text_anchor="start")
        return max(right, self.left + 8 * len(board.caption)), bottom + 26 * bool(board.caption)

    def _at(self, row: float, column: float) -> Point:
        return self.left + self.side * column, self.top + self.side * row

    def _centre(self, cell: Cell) -> Point:
        return self._at(cell[0] + 0.5, cell[1] + 0.5)

    def _stroke(self, lines: Iterable[Iterable[Point]], width: float, **style: Any) -> None:
        """Lines whose points are measured in cells."""
        self.canvas.lines([[self._at(*point) for point in line] for line in lines], width, **style)

    def _shade(self) -> None:
        board, side = self.board, self.side
        if board.coloured and board.regions:
            members: dict[Hashable, list[Cell]] = defaultdict(list)
            for cell, label in board.region_of.items():
                members[label].append(cell)
            # In order of label, so that a piece has the same tint in every solution.
            for number, label in enumerate(sorted(members, key=str)):
                self._patch(members[label], _tint(number))
        for colour in sorted(set(board.colours.values())):
            self._patch((cell for cell, own in board.colours.items() if own == colour), colour)
        for r, row in enumerate(board.labels):
            for c in range(len(row)):
                if (r, c) in self.solid:
                    self.canvas.box(*self._at(r, c), side, side, fill=INK)
                elif board.chequered and (r + c) % 2 and (r, c) in board.region_of:
                    self.canvas.box(*self._at(r, c), side, side, fill=_CHEQUER)
        if board.sums:
            self._patch(board.region_of.keys() & {*board.filled, *board.sums}, _BLOCKED)

    def _patch(self, cells: Iterable[Cell], colour: str) -> None:
        lengths: dict[Cell, int] = {}
        for r, c in sorted(cells, reverse=True):
            lengths[r, c] = 1 + lengths.pop((r, c + 1), 0)
        strips = [(*self._at(*cell), n * self.side, self.side) for cell, n in lengths.items()]
        self.canvas.boxes(strips, fill=colour)

    def _rule(self) -> None:
        board = self.board
        faint = _DARK_RULE if board.sums else _RULE
        if board.ruling == "lines" and not board.regions:
            self._rule_rectangle(faint)
            return
        if board.ruling == "lines":
            self._stroke(board.cell_borders(), 1, stroke=faint)
        elif board.ruling == "dots":
            # Dashes of no length are dots. Each run goes on a little, lest its last dot be lost.
            runs = [(a, (r, c + 0.1)) for a, (r, c) in board.cell_borders() if a[0] == r]
            self._stroke(runs, self.side / 11, stroke_dasharray=f"0 {self.side}")
        self._stroke(board.box_borders(), 1.5 if board.regions else 2, stroke_linecap="square")
        if board.regions:
            self._stroke(borders(board.region_of), 3, stroke_linecap="square")

    def _rule_rectangle(self, faint: str) -> None:
        rows, columns, at = self.board.rows, self.board.columns, self._at
        box_rows, box_columns = self.board.boxes or (rows or 1, columns or 1)
        for heavy in False, True:
            style: dict[str, Any] = {"width": 2} if heavy else {"stroke": faint}
            for r in range(rows + 1):
                if heavy == (r % box_rows == 0 or r == rows):
                    self.canvas.line([at(r, 0), at(r, columns)], **style)
            for c in range(columns + 1):
                if heavy == (c % box_columns == 0 or c == columns):
                    self.canvas.line([at(0, c), at(rows, c)], **style)

    def _fence(self) -> None:
        """A dashed line just inside each cage, and its caption in its first cell."""
        for caption, members in self.board.cages:
            cage = set(members)
            for (r, c), (down, across) in product(sorted(cage), _SIDES):
                if (r + down, c + across) not in cage:
                    ends = [_fence_end(cage, (r, c), (down, across), way) for way in (1, -1)]
                    self.canvas.line([self._at(*end) for end in ends], stroke_dasharray="2 3")
            if text := str(caption):
                x, y = self._at(*min(cage))
                self.canvas.box(x + 2, y + 2, 3 + 6 * len(text), 11, fill="white")
                self.canvas.label(text, x + 3, y + 8, 10, text_anchor="start")

    def _join(self) -> None:
        board, bold = self.board, self.side / 9
        self._stroke([_turns(board.closed_loop())], bold, stroke=ACCENT)
        lines = [[(r + 0.5, c + 0.5) for r, c in _turns(line)] for line in board.lines]
        self._stroke(lines, bold, stroke=ACCENT)
        spans = []
        for (start, end), count in board.bridges.items():
            for shift in {0: [], 1: [0.0], 2: [-0.1, 0.1]}[count]:
                down, across = (shift, 0.0) if start[0] == end[0] else (0.0, shift)
                spans.append([(r + 0.5 + down, c + 0.5 + across) for r, c in (start, end)])
        self._stroke(spans, self.side / 15, stroke=ACCENT)
        if board.path:
            self.canvas.line(list(map(self._centre, board.path)), 2, stroke=ACCENT)
            for cell in board.path:
                radius = 4 + 4 * board.widest
                self.canvas.disc(*self._centre(cell), radius, fill="white", stroke=ACCENT)

    def _circle(self) -> None:
        board = self.board
        for cell in sorted(self._crossed() - {*board.circled, *board.pearls}):
            self._disc(cell, 0.38, INK if cell in self.solid else "white", ACCENT)
        for cell in sorted(board.circled):
            self._disc(cell, 0.42, INK if cell in self.solid else "white", INK)

    def _set_pearls(self, cells: Iterable[Cell]) -> None:
        for cell in sorted(cells):
            fill = INK if self.board.pearls[cell] == "b" else "white"
            self._disc(cell, 0.33, fill, "white" if cell in self.solid else INK)

    def _crossed(self) -> set[Cell]:
        """The cells whose values a line would strike through, but for a disc behind them."""
        lines = [*self.board.lines, *(ends for ends, n in self.board.bridges.items() if n)]
        steps = (sorted(step) for line in lines for step in pairwise(line))
        return self.values.keys() & {
            cell
            for (top, left), (bottom, right) in steps
            for cell in product(range(top, bottom + 1), range(left, right + 1))
        }

    def _disc(self, cell: Cell, radius: float, fill: str, stroke: str) -> None:
        radius = round(radius * self.side, 1)
        self.canvas.disc(*self._centre(cell), radius, fill=fill, stroke=stroke, stroke_width=2)

    def _write_values(self) -> None:
        board = self.board
        ringed = {*self._crossed(), *board.circled, *board.pearls}
        for cell, label in self.values.items():
            pearl = board.pearls.get(cell)
            dark = pearl == "b" if pearl else cell in self.solid
            found = board.givens is not None and cell not in board.givens
            size: float = 12 if board.path or self.side < 44 else 20 if label.isascii() else 30
            x, y = self._centre(cell)
            if cell in ringed:
                size = _fitted(label, min(size, 20), 0.62 * self.side)
            elif board.notes or board.sums:
                size = _fitted(label, 0.46 * self.side, 0.85 * self.side)
                y += 0.08 * self.side if board.notes else 0
            self.canvas.label(label, x, y, size, fill="white" if dark else ACCENT if found else INK)

    def _write_small_clues(self) -> None:
        board, side = self.board, self.side
        for (r, c), note in board.notes.items():
            if text := label_of(note):
                size = _fitted(text, 0.24 * side, 0.84 * side)
                colour = "white" if (r, c) in self.solid else INK
                place = self._at(r + 0.19, c + 0.08)
                self.canvas.label(text, *place, size, text_anchor="start", fill=colour)
        split = [cell for cell, totals in board.sums.items() if any(map(label_of, totals))]
        self._stroke([[(r, c), (r + 1, c + 1)] for r, c in split], 1, stroke=_DARK_RULE)
        for r, c in split:
            places = self._at(r + 0.75, c + 0.3), self._at(r + 0.27, c + 0.7)
            for text, place in zip(map(label_of, board.sums[r, c]), places, strict=True):
                if text:
                    self.canvas.label(text, *place, _fitted(text, 0.29 * side, 0.44 * side))

    def _write_outer_clues(self) -> None:
        board = self.board
        for cell, clue in board.outside.items():
            if text := label_of(clue):
                size = _fitted(text, 20 if self.side >= 44 else 11, 0.9 * self.side)
                self.canvas.label(text, *self._centre(cell), size)
        for r, clues in enumerate(board.row_clues):
            for place, clue in enumerate(clues, -len(clues) - self.margin):
                self.canvas.label(str(clue), *self._at(r + 0.5, place + 0.4), 11)
        for c, clues in enumerate(board.column_clues):
            for place, clue in enumerate(clues, -len(clues) - self.margin):
                self.canvas.label(str(clue), *self._at(place + 0.4, c + 0.5), 11)


def _fence_end(cage: set[Cell], cell: Cell, side: Cell, way: int) -> Point:
    """One end of the fence along a cell's side: short at a corner, long where the cage bends."""
    (r, c), (down, across) = cell, side
    along = r + way * across, c + way * down
    bends = (along[0] + down, along[1] + across) in cage
    reach = 0.41 if along not in cage else 0.59 if bends else 0.5
    return (
        r + 0.5 + 0.41 * down + reach * way * across,
        c + 0.5 + 0.41 * across + reach * way * down,
    )


def _turns(line: Sequence[Cell]) -> list[Cell]:
    """The line without the points that it passes straight through."""
    kept: list[Cell] = []
    for r, c in line:
        if len(kept) > 1:
            before, last = kept[-2:]
            in_line = before[0] == r or before[1] == c
            if in_line and min(before, (r, c)) <= last <= max(before, (r, c)):
                kept.pop()
        kept.append((r, c))
    return kept


def _fitted(text: str, size: float, room: float) -> float:
    """The font's size, or a smaller one if the text would be wider than its room."""
    return round(min(size, room / (0.64 * max(1, width_of(text)))), 1)


def _tint(number: int) -> str:
    """Twelve hues, in strides of five so that successive ones differ; then others between them."""
    hue = (0.58 + 5 * number / 12 + number // 12 * 0.032) % 1
    return colour_of(hue, 0.91 - 0.075 * (number % 2), 0.55)
