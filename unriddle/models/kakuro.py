import re
import string
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from typing import Any, NamedTuple

from unriddle import Grid, Model, ModelError, Solution, all_different, puzzle
from unriddle.formats import normalised
from unriddle.formats.pencil import (
    MAX_SIDE,
    Layout,
    Rows,
    Sheet,
    cell_reader,
    read_one,
    read_sheets,
)
from unriddle.formats.puzzlink import Address, Packed, pack_pieces
from unriddle.pictures import Board

MAX_SUM = 45

_CLUE = re.compile(r"(?:([0-9]{1,2})|-?)[\\,](?:([0-9]{1,2})|-?)")
_DIGIT = cell_reader(
    range(10),
    dict.fromkeys("x#"),
    advice=r"down\across for a clue, 0 for a cell to fill, or - if it is blocked",
)
#: In an address: the digits of a sum, and the letters for runs of cells to fill.
_SUMS = string.digits + string.ascii_lowercase[:10] + string.ascii_uppercase
_GAPS = string.ascii_lowercase[10:]


class Sums(NamedTuple):
    """The clues for the run below a cell, and for the run on its right."""

    down: int | None
    across: int | None


def read_kakuros(lines: Iterable[str]) -> Iterator[Rows | ModelError]:
    r"""Rows whose cells are None if blocked, 0 if to be filled, a given digit, or Sums.

    Args:
        lines: The lines of a file.

    >>> list(read_kakuros(["- 4,", r"\4 0"]))
    [[[None, Sums(down=4, across=None)], [Sums(down=None, across=4), 0]]]
    """
    return read_sheets(map(_with_backslashes, map(normalised, lines)), Layout(_cell), _kakuro)


def _with_backslashes(text: str) -> str:
    """The commas of clues must go before the line is split, or they would be separators."""
    data = re.split(r"#\s*[^\W\d_]{2}", text)[0]
    pieces = re.split(r"[\s;|]+", data.strip(" \r\n"))
    clues = [piece for piece in pieces if "," in piece]
    is_csv = re.search(r'["\\]', data) or "-," in clues or any(c.count(",") > 1 for c in clues)
    is_size = re.fullmatch(r"\s*[0-9]+\s*,\s*[0-9]+\s*", data)
    if is_csv or is_size or len(pieces) < 2 or not re.search("[1-9]", "".join(clues)):
        return text
    return data.replace(",", "\\") + text[len(data) :]


def _cell(text: str) -> Any:
    if clue := _CLUE.fullmatch(text):
        sums = Sums(*(int(part) if part else None for part in clue.groups()))
        if any(total is not None and not 1 <= total <= MAX_SUM for total in sums):
            raise ModelError(f"write sums from 1 to {MAX_SUM}, and leave out one that is missing")
        return sums if any(sums) else None
    return _DIGIT(text)


def _kakuro(sheet: Sheet) -> Rows:
    rows = sheet.read(_cell)
    cells = [cell for row in rows for cell in row]
    blocked = {text for row in sheet.rows for text in row.cells if _cell(text) is None}
    first = sheet.rows[0].line
    if not any(isinstance(cell, Sums) for cell in cells):
        raise first.error(r"this kakuro has no clue: between commas, write one as down\across")
    # Then some of the marks that were read as blocked are surely meant as cells to fill.
    if 0 not in cells and (len(blocked) > 1 or not any(isinstance(c, int) for c in cells)):
        raise first.error("this kakuro has no cell to fill: write 0 for each")
    return rows


EXAMPLE = read_one(
    read_kakuros,
    """
    6 6
        -   12,   35,     -   27,   10,
      ,10     0     0 20,12     0     0
      ,33     0     0     0     0     0
        -  6,23     0     0     0    4,
      ,23     0     0     0     0     0
       ,8     0     0    ,5     0     0
    """,
)
WAYS = {"down": (1, 0), "across": (0, 1)}


def draw_clues(clues: Rows) -> Board:
    grid = Grid(clues)
    sums = {cell: clue for cell, clue in grid.clues.items() if isinstance(clue, tuple)}
    givens = {cell: clue for cell, clue in grid.clues.items() if clue and cell not in sums}
    blocked = [cell for cell in grid if cell not in grid.clues]
    return Board(grid.rows(givens), givens=givens, sums=sums, filled=blocked)


def draw(solution: Solution, clues: Rows) -> Board:
    cells = [[digit or None for digit in row] for row in solution["grid"]]
    return replace(draw_clues(clues), cells=cells)


def unpack(packed: Packed, height: int, width: int) -> Rows:
    """The site's size leaves out the top row and the left column, whose clues come last."""

    def total(digit: str) -> int | None:
        return None if digit in "-0" else _SUMS.index(digit)

    def clue(down: str, across: str) -> Sums | None:
        return sums if any(sums := Sums(total(down), total(across))) else None

    def meaning(piece: str) -> list[Any]:
        if len(piece) == 2:
            return [clue(*piece)]
        return [None] if piece == "." else [0] * (_GAPS.index(piece) + 1)

    if max(height, width) + 1 > MAX_SIDE:
        raise ModelError(f"a grid may have at most {MAX_SIDE} cells a side")
    digit = f"[-{_SUMS}]"
    rows = packed.cells(height, width, f"[.k-z]|{digit}{{2}}", meaning)
    top = [clue(packed.take(digit), "-") if cell == 0 else None for cell in rows[0]]
    left = [clue("-", packed.take(digit)) if row[0] == 0 else None for row in rows]
    return [[None, *top], *([first, *row] for first, row in zip(left, rows, strict=True))]


def pack(rows: Rows) -> tuple[int, int, str]:
    def digits(cell: Any) -> str:
        if not all(total is None or 1 <= total <= MAX_SUM for total in cell or ()):
            raise ModelError(f"an address cannot hold the clue {cell}")
        return "".join(_SUMS[total] if total else "-" for total in cell or (None, None))

    height, width = Grid(rows).shape
    if any(cell and not isinstance(cell, Sequence) for row in rows for cell in row):
        raise ModelError("an address cannot hold a kakuro's given digits")
    top, *below = rows
    if 0 in top or any(row[0] == 0 for row in below):
        raise ModelError("an address needs a kakuro's top row and left column to be blocked")
    inner = [cell for row in below for cell in row[1:]]
    pieces = ("" if cell == 0 else digits(cell).replace("--", ".") for cell in inner)
    edges = [digits(top[c])[0] for c in range(1, width) if below and below[0][c] == 0]
    edges += [digits(row[0])[1] for row in below if width > 1 and row[1] == 0]
    outer = "".join(digits(cell) for cell in (*top, *(row[0] for row in below)))
    if len(outer.replace("-", "")) != len("".join(edges).replace("-", "")):
        raise ModelError("an address cannot hold a clue at the edge that has no run: remove it")
    return height - 1, width - 1, pack_pieces(pieces, _GAPS) + "".join(edges)


@puzzle(
    read=read_kakuros, address=Address("kakuro", unpack, pack), draw=draw, draw_clues=draw_clues
)
def kakuro(clues: Rows = EXAMPLE) -> Model:
    r"""Fill in digits from 1 to 9, so that each run adds up to its clue and repeats none.

    Args:
        clues: A list for each row. A cell is 0 to be filled, a given digit, None if it is blocked,
            or the sums (down, across), of which either may be None.

    In a file, a clue is `down,across` or `down\across`. A cell to be filled is `0`, or a given
    digit, and a blocked one is `-`, `x` or `#`. Where commas part the cells, quote a clue or use
    the backslash.

    ```text
    3 3
    - 4, 3,
    ,3 0 0
    ,4 0 0
    ```

    The answer is the array `grid`, with 0 where it is blocked.

    >>> from unriddle import solve
    >>> rows = [[None, (4, None), (3, None)], [(None, 3), 0, 0], [(None, 4), 0, 0]]
    >>> solve(kakuro(rows)).solution["grid"]
    [[0, 0, 0], [0, 1, 2], [0, 3, 1]]
    """
    model, grid = Model(), Grid(clues)
    digits = model.int_array("grid", grid.shape, 0, 9)
    white = {cell: clue for cell, clue in grid.clues.items() if not isinstance(clue, tuple)}
    filled = (digits[cell] > 0 if cell in white else digits[cell] == 0 for cell in grid)
    model.add(filled, name="only white cells hold a digit")
    for line in grid.lines:
        runs = (run for is_white, run in groupby(line, white.__contains__) if is_white)
        model.add((all_different(digits[cell] for cell in run) for run in runs), name="no repeats")
    for cell, clue in grid.clues.items():
        if cell not in white:
            for total, (word, way) in zip(clue, WAYS.items(), strict=True):
                if total is not None:
                    run = takewhile(white.__contains__, grid.ray(cell, way))
                    label = f"{grid.name(cell)} {word} = {total}"
                    model.add(sum(digits[each] for each in run) == total, label=label)
        elif clue:
            model.add(digits[cell] == clue, label=grid.label(cell))
    return model
