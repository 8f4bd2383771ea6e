"""A car park: its cars, and how it is typed, as a grid or on one line."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, tee
from math import isqrt
from typing import NamedTuple

from unriddle import Grid, ModelError
from unriddle.formats import Line, normalised, read_lines, records
from unriddle.formats.pencil import Layout, Rows, Sheet, read_one, read_sheets

Cell = tuple[int, int]
WALL = "x"

_NUMBER = re.compile("[0-9]+[.:)]?")
#: A row whose cells are run together. A title has more small letters than o and x, and a capital.
_ROW = re.compile(r'\s*"?([A-Zox.]+|[a-z.]+)"?[,;]*(\s+#.*)?\s*')


class Car(NamedTuple):
    """Its `lane` is its whole row or column, and a place is where in that it begins."""

    lane: list[Cell]
    length: int
    start: int

    @property
    def places(self) -> range:
        return range(len(self.lane) - self.length + 1)

    @property
    def ways(self) -> tuple[str, str]:
        return ("left", "right") if self.lane[0][0] == self.lane[1][0] else ("up", "down")

    def cells(self, place: int) -> list[Cell]:
        return self.lane[place : place + self.length]

    def entered(self, here: int, there: int) -> list[Cell]:
        """The cells that it slides into or through."""
        return self.lane[there:here] or self.lane[here + self.length : there + self.length]


def cars_of(grid: Grid) -> dict[str, Car]:
    cars = {}
    for name, cells in sorted(grid.regions().items()):
        if name == WALL:
            continue
        lane = next((line for line in grid.lines if cells[0] in line and cells[-1] in line), cells)
        cars[name] = car = Car(lane, len(cells), lane.index(cells[0]))
        if car.length < 2 or lane is cells or car.cells(car.start) != cells:
            raise ModelError(
                f"the car {name} at {grid.name(cells[0])} is not a line of two cells or more: "
                "give each car its own capital, and write . for an empty cell and x for a wall"
            )
    if "A" not in cars or "right" not in cars["A"].ways:
        raise ModelError("there is no car A in a row: write AA for the one to free")
    return cars


def grid_of(board: Rows | str) -> Grid:
    rows = read_one(read_car_parks, board) if isinstance(board, str) else board
    grid = Grid(rows)
    return Grid(grid.rows({cell: _cell(str(mark)) for cell, mark in grid.clues.items()}))


def read_car_parks(lines: Iterable[str]) -> Iterator[Rows | ModelError]:
    """The rows of each board, with None for an empty cell."""
    lines, ahead = tee(lines)
    opening = [_letters(line) for line in islice(read_lines(ahead), 200)]
    first = next(filter(_is_whole, opening), [])
    alike = [words for words in opening if [*map(len, words)] == [*map(len, first)]]
    # A row of a wide grid may look like a whole board, but only the one that has the car to free.
    if 2 * sum(map(_is_whole, alike)) > len(alike):
        return records(read_lines(lines), _on_one_line, _resembles_a_board)
    return read_sheets(map(_spaced, lines), Layout(_cell), _in_rows)


def _cell(text: str) -> str | None:
    if text in ("", ".", "o", "·"):
        return None
    if len(text) > 1 or not text.isalpha():
        raise ModelError("write a letter for a car, . or o for an empty cell, and x for a wall")
    return text if text == WALL else text.upper()


def _spaced(typed: str) -> str:
    """Lest a row such as `ooBBox` be taken for a title."""
    row = _ROW.fullmatch(normalised(typed))
    return " ".join(row[1]) + "\n" if row else typed


def _checked(rows: Rows) -> Rows:
    cars_of(Grid(rows))
    return rows


def _in_rows(sheet: Sheet) -> Rows:
    rows = sheet.read(_cell)
    try:
        return _checked(rows)
    except ModelError as error:
        raise sheet.error(error) from None


def _letters(line: Line) -> list[str]:
    """Its words, less any numbers."""
    return [word for word in re.findall(r'[^\s,;|"/]+', line.text) if not _NUMBER.fullmatch(word)]


def _is_whole(words: list[str]) -> bool:
    return "AA" in " ".join(words).upper() and (len(words) > 1 or len(words[0]) >= 16)


def _resembles_a_board(line: Line) -> bool:
    return _is_whole(words := _letters(line)) or any(len(word) >= 16 for word in words)


def _on_one_line(line: Line) -> Rows:
    """A square is one word. Otherwise each word is a row."""
    rows = _letters(line)
    if len(rows) == 1:
        cells, side = rows[0], isqrt(len(rows[0]))
        if side**2 != len(cells):
            raise ModelError(f"these {len(cells)} cells make no square: a 6×6 board has 36")
        rows = [cells[side * r : side * (r + 1)] for r in range(side)]
    if len(set(map(len, rows))) != 1:
        raise ModelError("write one board on each line, with nothing but numbers beside it")
    return _checked([[*map(_cell, row)] for row in rows])
