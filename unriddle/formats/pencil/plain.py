"""Genres that are one grid, with a clue or a blank in each cell."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from string import ascii_uppercase
from typing import TypeVar

from ...runtime.errors import ModelError
from ..grids import write_grid
from ..records import only
from .cells import BLANKS, Clues, Rows, cell_reader, no_cell, number_in
from .rows import MAX_SIDE, Layout
from .sheets import Sheet, read_sheets

T = TypeVar("T")

SIZES = range(1, MAX_SIDE**2 + 1)
_PENTOMINO_CELLS = 60


def read_one(read: Callable[[Iterable[str]], Iterator[T | ModelError]], text: str) -> T:
    """The one puzzle in a piece of text. If it cannot be read, this raises ModelError.

    Args:
        read: The genre's reader.
        text: It is laid out as a file would be.

    >>> read_one(read_masyus, "w - b")
    [['w', None, 'b']]
    """
    return only(read(text.splitlines()), "puzzle")


def grid_reader(
    *clues: Clues, blanks: bool = True, check: Callable[[Rows], object] | None = None
) -> Callable[[Iterable[str]], Iterator[Rows | ModelError]]:
    """A reader for `@puzzle(read=...)`, which yields the rows of each grid in a file.

    Args:
        clues: What a cell may be: a range of numbers; a mark, in either case, that stands for
            itself; or a dict from marks to their values.
        blanks: Whether a cell may be blank. Its value is then None.
        check: It takes the rows, and raises ModelError if they are no such puzzle.

    >>> read_akaris = grid_reader(range(5), "x")
    >>> list(read_akaris(["2 3", "- X 2", "0 - -"]))
    [[[None, 'x', 2], [0, None, None]]]
    """
    return _reader(Layout(cell_reader(*clues, blanks=blanks)), check)


def _reader(
    layout: Layout, check: Callable[[Rows], object] | None = None
) -> Callable[[Iterable[str]], Iterator[Rows | ModelError]]:
    def parse(sheet: Sheet) -> Rows:
        rows = [row.read(layout.cell) for row in sheet.rows]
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


def check_pairs(rows: Rows) -> None:
    """A mistyped number spoils two pairs, so both are named."""
    places: dict[int | str, list[str]] = {}
    for r, row in enumerate(rows, 1):
        for c, number in enumerate(row, 1):
            if number:
                places.setdefault(number, []).append(f"r{r}c{c}")
    odd = [
        f"{number} is at {', '.join(cells[:5])}" + ", ..." * (len(cells) > 5)
        for number, cells in places.items()
        if len(cells) != 2
    ]
    if odd:
        kind = "number" if all(isinstance(each, int) for each in places) else "letter"
        raise ModelError(f"{'; '.join(odd[:4])}: write each {kind} exactly twice")


read_slitherlinks = grid_reader(range(5))
read_masyus = grid_reader("w", "b", {"○": "w", "●": "b", "1": "w", "2": "b", "0": None})
read_hashis = grid_reader(range(1, 9), "?")
read_hitoris = _reader(Layout(cell_reader(SIZES, {"?": None}), is_full=True))
read_nurikabes = grid_reader(SIZES, "?")
read_fillominoes = grid_reader(SIZES)


def read_numberlinks(lines: Iterable[str]) -> Iterator[Rows | ModelError]:
    """Pairs of letters become numbers: A is 1, or else the next after the largest number.

    Args:
        lines: The lines of a file.

    >>> list(read_numberlinks(["A.a", "C.C"]))
    [[[1, None, 1], [3, None, 3]]]
    """
    for rows in _reader(Layout(_end_of_a_link, is_title=_is_a_word), check_pairs)(lines):
        if isinstance(rows, ModelError):
            yield rows
            continue
        last = max((cell for row in rows for cell in row if isinstance(cell, int)), default=0)
        numbers = {letter: last + place for place, letter in enumerate(ascii_uppercase, 1)}
        yield [[numbers.get(cell, cell) for cell in row] for row in rows]


def _end_of_a_link(text: str) -> int | str | None:
    if text in BLANKS:
        return None
    if len(text) == 1 and text.upper() in ascii_uppercase:
        return text.upper()
    if (number := number_in(text)) is None or number not in SIZES:
        raise no_cell(text, "a number from 1, or a letter, or . for a blank")
    return number


def _is_a_word(words: list[str]) -> bool:
    """As opposed to a row of capitals that are run together."""
    return len(words) == 1 and words[0].isalpha() and not words[0].isupper() and len(words[0]) > 2


def read_pentomino_boards(lines: Iterable[str]) -> Iterator[list[list[bool]] | ModelError]:
    """Rows that are True where a cell is to be covered.

    Those are the x's or the #'s; unless it is the blanks, and not those, that number 60.

    Args:
        lines: The lines of a file.

    >>> list(read_pentomino_boards(["xx.", ".xx"]))
    [[[True, True, False], [False, True, True]]]
    """
    for rows in grid_reader("x", {"#": "x"})(lines):
        if isinstance(rows, ModelError):
            yield rows
            continue
        counts = Counter(cell for row in rows for cell in row)
        covered = None if counts[None] == _PENTOMINO_CELLS != counts["x"] else "x"
        yield [[cell == covered for cell in row] for row in rows]
