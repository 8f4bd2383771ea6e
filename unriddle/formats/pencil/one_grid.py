"""Genres that are one grid, with a clue or a blank in each cell."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ...runtime.errors import ModelError
from ..grids import write_grid
from ..records import only
from .cells import Clues, Rows, cell_reader
from .layout import Layout
from .sheets import Sheet, read_sheets

T = TypeVar("T")


def read_one(read: Callable[[Iterable[str]], Iterator[T | ModelError]], text: str) -> T:
    """The one puzzle in a piece of text. If it cannot be read, this raises ModelError.

    Args:
        read: The genre's reader.
        text: It is laid out as a file would be.

    >>> read_one(grid_reader("w", "b"), "w - b")
    [['w', None, 'b']]
    """
    return only(read(text.splitlines()), "puzzle")


def grid_reader(
    *clues: Clues,
    blanks: bool = True,
    check: Callable[[Rows], object] | None = None,
    is_full: bool = False,
) -> Callable[[Iterable[str]], Iterator[Rows | ModelError]]:
    """A reader for `@puzzle(read=...)`, which yields the rows of each grid in a file.

    Args:
        clues: What a cell may be: a range of numbers; a mark, in either case, that stands for
            itself; or a dict from marks to their values.
        blanks: Whether a cell may be blank. Its value is then None.
        check: It takes the rows, and raises ModelError if they are no such puzzle.
        is_full: Whether blanks are rare, so that an empty column is a spreadsheet's margin.

    >>> read_akaris = grid_reader(range(5), "x")
    >>> list(read_akaris(["2 3", "- X 2", "0 - -"]))
    [[[None, 'x', 2], [0, None, None]]]
    """
    layout = Layout(cell_reader(*clues, blanks=blanks), is_full=is_full)

    def parse(sheet: Sheet) -> Rows:
        rows = sheet.read(layout.cell)
        try:
            if check:
                check(rows)
        except ModelError as error:
            raise sheet.rows[0].line.error(f"in the grid that starts here, {error}") from None
        return rows

    return lambda lines: read_sheets(lines, layout, parse)


def write_rows(rows: Rows, height: int | None = None) -> str:
    """A size line and then the rows, as the readers here take them.

    Args:
        rows: A list of cells for each. None is a blank.
        height: The number of rows to state, if some of them are clues and not rows of the grid.

    >>> print(write_rows([["w", None, "b"]]), end="")
    1 3
    w . b
    """
    return f"{height or len(rows)} {len(rows[0])}\n{write_grid(rows)}"
