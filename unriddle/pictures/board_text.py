"""A board as text for a terminal."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import pairwise, product
from typing import Any

from .board_data import BoardData, Cell, Segment, cells_at, label_of
from .marks import Position
from .picture import printable, right_aligned, width_of
from .sheet import DOUBLE, HEAVY, LIGHT, Sheet, Slot
from .sketch import sketch_of

_PEARLS = {"w": "○", "b": "●"}
_TERMINAL_WIDTH = 80


def text_of(board: BoardData) -> str:
    marks = board.loop, board.lines, board.pearls, board.circled, board.bridges
    clues = board.regions, board.notes, board.sums, board.outside
    plain = board.ruling == "lines" and not any(marks) and not any(clues)
    if not board.is_square:
        lines = sketch_of(board, _values(board), _texts(board.notes.items()))
    elif plain and not _between_cells(board):
        lines = _table(board)
    else:
        lines = _Diagram(board).lines()
    return "\n".join(lines + [board.caption] * bool(board.caption))


def _table(board: BoardData) -> list[str]:
    """Values in columns, for a board that has nothing to show between them."""
    box_rows, box_columns = board.boxes or (board.rows + 1, board.columns + 1)
    # A value reads as shaded only if it has shade on both sides.
    texts = board.symbols() | board.texts
    margin = any(cell in board.filled for cell in texts)
    width = margin + max([1, *map(width_of, texts.values())])
    lines = []
    for r, row in enumerate(board.layout):
        line = ""
        for _, c in row:
            label = texts.get((r, c), "")
            line += "│ " if c and c % box_columns == 0 else ""
            if (r, c) in board.filled:
                line += "█" * (width - width_of(label)) + label + "█"
            else:
                line += (
                    right_aligned(label or ("·" if (r, c) in board.region_of else ""), width) + " "
                )
        if r and r % box_rows == 0:
            lines.append("".join("┼" if char == "│" else "─" for char in line.rstrip()))
        lines.append(_with_clues(board, r, line))
    return lines


def _values(board: BoardData) -> dict[Position, str]:
    """What stands in each cell, or between some."""
    values = _texts((board.symbols() | board.texts).items())
    for cell, colour in board.pearls.items():
        values[cell] = _PEARLS[colour] + values.get(cell, "")
    for cell in board.circled:
        values[cell] = f"({values.get(cell, ' ')})"
    sums = {cell: list(map(_one_line, totals)) for cell, totals in board.sums.items()}
    half = max((width_of(total) for totals in sums.values() for total in totals), default=0)
    for cell, (down, across) in sums.items():
        if down or across:
            left = right_aligned(down, half) if down else "█" * half
            right = across + " " * (half - width_of(across)) if across else "█" * half
            values[cell] = f"{left}╲{right}"
    return values


def _between_cells(board: BoardData) -> bool:
    return any(len(cells_at(place)) > 1 for mark in board.marks for place in mark.places)


def _with_clues(board: BoardData, row: int, line: str) -> str:
    clues = board.row_clues[row] if row < len(board.row_clues) else ()
    return f"{line} {' '.join(map(str, clues))}".rstrip()


class _Diagram:
    """A board with lines along its cells' sides or through their centres.

    A cell has two columns of slots (its left side, its value) and three rows (its top side, its
    note, its value). Only the rows that the board needs are printed.
    """

    def __init__(self, board: BoardData) -> None:
        self.board, self.sheet = board, Sheet()
        self.values = _values(board)
        self.notes, self.outside = _texts(board.notes.items()), _texts(board.outside.items())
        # Rules around every cell are clutter, unless nothing else shows whose a small clue is.
        has_small_clues = bool(board.sums or (self.notes and not board.regions))
        self.ruled = board.ruling == "lines" and has_small_clues
        has_walls = bool(board.loop or board.regions or board.boxes)
        self.walled = self.ruled or board.ruling == "dots" or has_walls
        self._rule()
        self._join()
        self._write()

    def _rule(self) -> None:
        board = self.board
        if board.ruling == "dots":
            for r, c in board.region_of:
                for corner in (r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1):
                    self.sheet.write(_corner(corner), "·")
        elif self.ruled:
            self._along_sides(board.cell_borders(), LIGHT)
        self._along_sides(board.box_borders(), HEAVY if self.ruled else LIGHT)
        if board.regions:
            self._along_sides(board.borders(board.region_of), HEAVY)
        elif self.outside and board.ruling == "lines" and not (self.ruled or board.boxes):
            self._along_sides(board.borders(board.region_of), LIGHT)
        self._along_sides(pairwise(board.round), DOUBLE if board.regions else HEAVY)

    def _along_sides(self, segments: Iterable[Segment], pen: str) -> None:
        self.sheet.draw(((_corner(a), _corner(b)) for a, b in segments), pen)

    def _join(self) -> None:
        for count, pen in (1, LIGHT), (2, DOUBLE):
            self.sheet.draw(((_centre(a), _centre(b)) for a, b in self._links(count)), pen)

    def _links(self, count: int) -> list[Segment]:
        """The single or the double lines between cells' centres."""
        bridges = [ends for ends, built in self.board.bridges.items() if built == count]
        steps = [step for line in self.board.lines for step in pairwise(line)]
        return bridges + steps if count == 1 else bridges

    def _write(self) -> None:
        board, sheet = self.board, self.sheet
        if board.ruling == "lines" and not self.ruled:
            for slot in map(_centre, board.region_of):
                if slot not in sheet:
                    sheet.write(slot, "·")
        for cell in product(range(board.rows), range(board.columns)):
            if cell in board.filled or cell in board.sums:
                y, x = _centre(cell)
                sheet.shade((y - 1, x))
                sheet.shade((y, x))
        if board.regions:
            self._merge_shading()
        for place, text in (self.values | self.outside).items():
            sheet.write(_centre(place), text)
        width = self._cell_width()
        for place, note in self.notes.items():
            y, x = _centre(place)
            sheet.write((y - 1, x), note + " " * (width - width_of(note)))

    def _merge_shading(self) -> None:
        """Within a region, so that what still parts two shaded cells is a border."""
        board = self.board
        for (r, c), (down, across) in product(board.filled, [(0, 0.5), (0.5, 0), (0.5, 0.5)]):
            cells = cells_at(place := (r + down, c + across))
            if (
                all(x in board.filled for x in cells)
                and len({*map(board.region_of.get, cells)}) == 1
            ):
                y, x = _centre(place)
                for row in [y] if down else [y - 1, y]:
                    self.sheet.shade((row, x))

    def _is_tall(self) -> bool:
        """Whether rows of cells need a line of text between them."""
        if self.walled or self.board.circled or self.board.bridges or _between_cells(self.board):
            return True
        # A link from one value straight down to another would have nowhere to show.
        return any(a[0] != b[0] and {a, b} <= self.values.keys() for a, b in self._links(1))

    def _cell_width(self) -> int:
        board = self.board
        texts = [*self.values.values(), *self.notes.values(), *self.outside.values()]
        shaded = (self.values[x] for x in self.values if x in board.filled and x not in board.sums)
        needed = max([1, *map(width_of, texts), *(width_of(text) + 2 for text in shaded)])
        # Characters are twice as high as wide, so it takes padding to make a tall cell square.
        square = max(needed, board.widest + 2, 5 if self.notes else 0)
        fits = (square + 1) * (board.columns + 2 * bool(self.outside)) < _TERMINAL_WIDTH
        return square if fits and self._is_tall() else needed

    def lines(self) -> list[str]:
        board, width, tall = self.board, self._cell_width(), self._is_tall()
        right, bottom = 2 * board.columns, 3 * board.rows
        edge = 3 if self.outside and not tall else int(self.walled or bool(self.outside))
        widths = {x: width if x % 2 else 1 for x in range(-1, right + 2)} | {0: edge, right: edge}
        for place, text in self.values.items():  # A mark may stand on a side.
            widths[_centre(place)[1]] = max(widths[_centre(place)[1]], width_of(text))
        for column in {-1, board.columns} - {c for _, c in self.outside}:
            del widths[2 * column + 1]
        rows = [3 * r + 2 for r in {*range(board.rows), *(int(r) for r, _ in self.outside)}]
        rows += range(1, bottom, 3) if self.notes else ()
        rows += range(3, bottom, 3) if tall else ()
        rows += {0, bottom} if edge else ()
        lines = {y: self.sheet.line(y, widths) for y in sorted(rows)}
        for r in range(board.rows):
            lines[3 * r + 2] = _with_clues(board, r, lines[3 * r + 2])
        return [line.rstrip() for line in lines.values()]


def _corner(corner: Cell) -> Slot:
    return 3 * corner[0], 2 * corner[1]


def _centre(place: Position) -> Slot:
    """A half is on the side below its cell, or to the right."""
    return math.floor(3 * place[0] + 2), int(2 * place[1] + 1)


def _texts(values: Iterable[tuple[Position, Any]]) -> dict[Position, str]:
    return {cell: text for cell, value in values if (text := _one_line(value))}


def _one_line(value: Any) -> str:
    return printable(label_of(value)).replace("\n", " ")
