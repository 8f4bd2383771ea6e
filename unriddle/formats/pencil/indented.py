"""Grids of hexagons and of triangles, typed as they look: a row to a line, indented."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise

from ...puzzles.grids import HexGrid, TriangleGrid
from ...puzzles.grids.staggered import StaggeredGrid, StaggeredRows
from ...runtime.errors import ModelError
from ..lines import Line, read_lines
from .cells import CellReader, Clues, Rows, cell_reader
from .rows import MAX_SIDE, TOO_LARGE, Row

Reader = Callable[[Iterable[str]], Iterator[Rows | ModelError]]

_FIRST_CELL = re.compile(r"[^\s,;|]+")


def hex_reader(*clues: Clues, blanks: bool = True) -> Reader:
    """A reader for `@puzzle(read=...)`, which yields the rows of each `HexGrid` in a file.

    A row is centred under the one above, however it is indented. If the two are equally long, the
    one that is indented more is half a cell to the right; and with no indentation at all, every
    second one is. An empty line parts two grids.

    Args:
        clues, blanks: As for `grid_reader`.

    >>> list(hex_reader(range(6))([" 1 .", ". 5 .", " . 2"]))
    [[[1, None], [None, 5, None], [None, 2]]]
    """
    return _reader(HexGrid, cell_reader(*clues, blanks=blanks))


def triangle_reader(*clues: Clues, blanks: bool = True) -> Reader:
    """Like `hex_reader`, for a `TriangleGrid`.

    Of two rows that are equally long, one that is indented more is a column to the right.

    Args:
        clues, blanks: As for `grid_reader`.

    >>> list(triangle_reader(range(3))(["  1", ". 2 ."]))
    [[[1], [None, 2, None]]]
    """
    return _reader(TriangleGrid, cell_reader(*clues, blanks=blanks))


def write_indented(rows: Rows) -> str:
    """Rows as `hex_reader` and `triangle_reader` take them. `generate` writes them so.

    Args:
        rows: What a grid's `rows` gave. Any others are taken for hexagons.

    >>> print(write_indented(HexGrid.hexagon(2).rows({(1, 1): 5})), end="")
     . .
    . 5 .
     . .
    """
    grid = rows.grid if isinstance(rows, StaggeredRows) else HexGrid(rows)
    texts = [["." if value is None else str(value) for value in row] for row in rows]
    pitch = 2 * max(len(text) for row in texts for text in row)
    lefts = [grid.centre(line[0])[0] for line in grid.lines[: len(texts)]]
    scale = 2 * pitch / (grid.centre((0, 2))[0] - grid.centre((0, 0))[0])
    lines = (
        " " * round((left - min(lefts)) * scale) + "".join(text.rjust(pitch) for text in row)
        for left, row in zip(lefts, texts, strict=True)
    )
    return "".join(f"{line[pitch // 2 :]}\n" for line in lines)


def _reader(kind: type[StaggeredGrid], cell: CellReader) -> Reader:
    def read(source: Iterable[str]) -> Iterator[Rows | ModelError]:
        lines = (line for line in read_lines(source) if line.text or not line.comment)
        for is_grid, block in groupby(lines, lambda line: bool(line.words)):
            try:
                yield from [_rows(kind, cell, block)] if is_grid else []
            except ModelError as error:
                yield error

    return read


def _rows(kind: type[StaggeredGrid], cell: CellReader, block: Iterable[Line]) -> Rows:
    lines = []
    for line in block:
        lines.append(line)
        if max(len(lines), len(line.words)) > MAX_SIDE:
            raise line.error(TOO_LARGE)
    is_run_together = all(len(line.words) == 1 for line in lines)
    texts = [list(line.words[0]) if is_run_together else line.words for line in lines]
    rows = [Row(line, row).read(cell) for line, row in zip(lines, texts, strict=True)]
    firsts = [x.span() for line in lines if (x := _FIRST_CELL.search(line.typed.expandtabs()))]
    # Numbers of different widths may be lined up at either end.
    leans = [(b > a and y > x) - (b < a and y < x) for (a, x), (b, y) in pairwise(firsts)]
    for (above, row), lean, line in zip(pairwise(rows), leans, lines[1:], strict=True):
        if lean * (len(row) - len(above)) > 0:
            raise line.error("this row is not centred under the one above: count the cells of each")
    try:
        grid = kind(rows, kind.indents_for(list(map(len, rows)), leans))
    except ModelError as error:
        raise lines[0].error(f"in the grid that starts here, {error}") from None
    return grid.rows(grid.clues)
