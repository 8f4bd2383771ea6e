"""Boards of sliding tiles: as grids, or one to a line as in Korf's list."""

import re
from collections.abc import Iterable, Iterator, Sized
from itertools import islice, tee
from math import isqrt

from unriddle import Grid, ModelError
from unriddle.formats import Line, read_lines, records
from unriddle.formats.pencil import (
    MAX_SIDE,
    Layout,
    Rows,
    Sheet,
    cell_reader,
    read_one,
    read_sheets,
)

MOST_FIGURES = 3

_LAYOUT = Layout(
    cell_reader(range(MAX_SIDE**2), dict.fromkeys("x*"), advice="a tile's number, or 0 for the gap")
)


def read_tiles(lines: Iterable[str]) -> Iterator[Rows | ModelError]:
    """The rows of each board, with 0 for the gap."""
    lines, ahead = tee(lines)
    opening = [line for line in islice(read_lines(ahead), 200) if line.holds_numbers]
    # A row of a wide grid may look like a whole board, but only one of its rows can.
    if 2 * sum(bool(_in_rows(x.text) or _starts(_cells(x.text))) for x in opening) > len(opening):
        return _listed(lines)
    return read_sheets(lines, _LAYOUT, _grid)


def tiles_of(grid: Rows | str) -> Rows:
    """The same, with 0 for the gap; or ModelError, unless it has each tile once."""
    if isinstance(grid, str):
        return read_one(read_tiles, grid)
    cells = Grid(grid)
    tiles = {cell: cells.clues.get(cell, 0) for cell in cells}
    if missing := set(range(len(cells))).difference(tiles.values()):
        lack = f"tile {min(missing)}" if min(missing) else "gap"
        raise ModelError(
            f"this {cells.shape[0]}×{cells.shape[1]} board has no {lack}: "
            f"give it each of 1 to {len(cells) - 1} once, and 0 for the gap"
        )
    return cells.rows(tiles)


def _grid(sheet: Sheet) -> Rows:
    rows = sheet.read(_LAYOUT.cell)
    if len(rows) == 1 and not sheet.size:
        raise sheet.error(_no_board(rows[0]))
    for _ in "rows", "columns":  # There is one gap, so a line of blanks is a spreadsheet's margin.
        rows = [*map(list, zip(*(x for x in rows if x.count(None) < max(len(x), 2)), strict=True))]
    if sheet.size and rows and len(rows[0]) == 2:
        tiles = {tile for row in rows for tile in row}
        if tiles.isdisjoint(sheet.size.numbers):  # The first row only looked like a size.
            rows.insert(0, sheet.size.numbers)
    try:
        return tiles_of(rows)
    except ModelError as error:
        raise sheet.error(error) from None


def _listed(lines: Iterable[str]) -> Iterator[Rows | ModelError]:
    settled: dict[int, int] = {}  # Where the board started, on the last line of each length.

    def board(line: Line) -> Rows:
        if rows := _in_rows(line.text):
            return rows
        cells = _cells(line.text)
        if not (starts := _starts(cells)):
            raise ModelError(_no_board(cells))
        if len(starts) > 1 and len(cells) not in settled:
            raise ModelError(f"{cells[0]} could be a tile or the board's number: leave only tiles")
        start = settled[len(cells)] = starts[0] if len(starts) == 1 else settled[len(cells)]
        side, tiles = isqrt(len(cells)), _tiles(cells[start:])
        return [tiles[side * r : side * (r + 1)] for r in range(side)]

    return records(read_lines(lines), board)


def _no_board(cells: Sized) -> str:
    return (
        f"these {len(cells)} cells are no square board: write each of 0 to 8, or of 0 to 15, once; "
        "or write a grid, with a row on each line"
    )


def _in_rows(text: str) -> Rows:
    """A board of any shape whose line marks where its rows end, as `1 2 3 / 4 5 0` does."""
    rows = [_tiles(_cells(row)) for row in re.split(r"[/;]|\][ ,]*\[", text)]
    tiles = sorted(tile for row in rows for tile in row)
    is_even = len({*map(len, rows)}) == 1 and min(len(rows), len(rows[0])) > 1
    return rows if is_even and tiles == [*range(len(tiles))] else []


def _cells(text: str) -> list[str]:
    """Between spaces, a comma is in a figure such as 1,200. Between commas, nothing is the gap."""
    text = re.sub(r"^([0-9]+)[.:)] ", r"\1 ", text.strip(" "))
    if re.search("[0-9._] +[0-9._]", text):
        cells = re.findall(r"[^\s/;|]+", text)
    elif re.search(r"[,;\t|]", text):
        cells = re.split(r"[,;\t/|]", text)
    else:
        cells = [*text]
    return [cell.strip(' ,"[](){}') for cell in cells]


def _tiles(cells: list[str]) -> list[int]:
    return [_LAYOUT.cell(cell) or 0 if _LAYOUT.holds(cell) else -1 for cell in cells]


def _starts(cells: list[str]) -> list[int]:
    """Where a square board may start: at the first cell, or after its own number."""
    size, tiles = isqrt(len(cells)) ** 2, _tiles(cells)
    is_oblong = len(cells) > size + 1 and sorted(tiles) == [*range(len(cells))]
    if size < 9 or is_oblong:
        return []
    starts = (start for start in (0, 1) if len(cells) - start - size <= MOST_FIGURES)
    return [start for start in starts if sorted(tiles[start : start + size]) == [*range(size)]]
