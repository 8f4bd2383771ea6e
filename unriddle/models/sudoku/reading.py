"""What a sudoku's cells may be: its symbols, and how a row or a whole puzzle is typed on a line."""

import math
import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from unriddle import ModelError
from unriddle.formats import Line, plain_name
from unriddle.formats.pencil import Layout, Sheet, read_sheets

SIZES = 4, 6, 8, 9, 10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25

_BLANKS = frozenset([*".0*_-X?·•", ""])
_SECTION_OR_REMARK = re.compile(r"^\[.*[a-zA-Z]{2}.*|//.*")
_WALLS = re.compile(r"[|!+:\[\](){}─-╿]")
#: One of 4×4 is as short as a word, so it must stand apart and have only its own symbols.
_WHOLE_PUZZLE = re.compile(
    r'[0-9A-Za-z.*_?·•-]{36,}|(?<![^\s,;|"])(?=[^\s,;|"]*[1-4])[0-4xX.*_?·•-]{16}(?![^\s,;|"])'
)
_HEADING = re.compile(r"(^|[,;\t])\W?(quiz|puzzle|question|sudoku)(s|zes)?\W?($|[,;\t])", re.I)


class Givens(list[list[int]]):
    """Rows of 1..n, with 0 for a blank. `symbols` spells 1..n as the file did."""

    symbols: Sequence[str] = ()


def read_sudokus(lines: Iterable[str]) -> Iterator[Givens | ModelError]:
    """Each is a grid, or is all on one line."""
    layout = Layout(lambda cell: None if cell in _BLANKS else cell, squares=SIZES, split=_split)
    return read_sheets(lines, layout, _givens)


def _split(line: Line) -> list[str] | None:
    text = _SECTION_OR_REMARK.sub("", _with_its_name(line)).strip()
    # A whole puzzle may have a name, a rating or its solution beside it.
    fields = [f for f in _WHOLE_PUZZLE.findall(text) if _looks_like_cells([*f.upper()], text)]
    # On one line, the rows of a 16×16 are not sixteen small puzzles.
    if fields and sum(len(word) == 16 for word in line.words) < 16:
        whole = max(fields, key=lambda field: (len(field) > 16, _blank_of(field) is not None))
        beside = re.findall(r"[^\s,;]{8,}", text.replace(whole, " ", 1))
        if beside and (blank := _blank_of(whole)) and _is_size(len(whole)):
            if any(word.count(blank) > 2 for word in beside):
                line.fault = "there are several puzzles here: give each its own line"
        return [*whole.upper()]
    if not any(cells := _cells(line, text)):
        return cells if len(cells) in SIZES else []
    is_a_date = line.has_date and re.fullmatch(r"[,;]*[0-9]+([-./][0-9]+){2}[,;]*", text)
    is_padded_title = len(cells[0]) > 2 and not any(cells[1:])
    if _looks_like_cells(cells, text) and not (is_a_date or is_padded_title):
        return cells
    return [] if _HEADING.search(text) else None


def _with_its_name(line: Line) -> str:
    """A # may be in a cell before the puzzle, as its number or its name."""
    is_named = line.separator or re.match(r"#[0-9]+\W", line.comment)
    if not (line.comment and is_named) or re.match(r'\s*("?#+ |[%/])', line.typed):
        return line.text
    is_hidden = any(map(_WHOLE_PUZZLE.fullmatch, line.read_as(line.typed).cells[1:]))
    return line.typed if is_hidden and not _WHOLE_PUZZLE.search(line.text) else line.text


def _blank_of(whole: str) -> str | None:
    """What a puzzle on one line has more of than its solution could."""
    ((commonest, times),) = Counter(whole).most_common(1)
    return commonest if times > math.isqrt(len(whole)) else None


def _looks_like_cells(cells: list[str], line: str) -> bool:
    """True also of a row with a slip in it, which must be reported and not taken for a title."""
    plain = sum(cell in _BLANKS or cell.isdigit() for cell in cells)
    if plain == len(cells):
        return len(cells) >= 3
    has_blanks = sum(cell in _BLANKS - {"0", "X"} for cell in cells) > 1
    strange = {cell for cell in cells if cell not in _BLANKS and not cell.isdigit()}
    if len(cells) - plain <= 1 + len(cells) // 20 or len(strange) == 1:  # Or an unknown blank.
        return len(cells) >= 4
    words = re.split(r"[\s,;]+", _WALLS.sub(" ", line).strip())
    evenly_grouped = len(cells) > max(SIZES) or len({len(word) for word in words if word}) == 1
    symbols = [cell for cell in cells if cell not in _BLANKS]
    distinct = len(set(symbols)) == len(symbols) and all(len(cell) == 1 for cell in symbols)
    return (
        len(cells) >= 10 and evenly_grouped and (has_blanks or (distinct and len(cells) in SIZES))
    )


def _cells(line: Line, text: str) -> list[str]:
    cells = line.cells if text == line.text.strip() else text.split()
    if line.is_delimited and line.separator != "|":  # Elsewhere 1.0 may be a one and two blanks.
        cells = [plain_name(cell) for cell in cells]
    cells = [_WALLS.sub(" ", cell).strip(" '").upper() for cell in cells]
    if not line.is_delimited or (line.separator == "|" and any(len(cell) > 2 for cell in cells)):
        cells = " ".join(cells).split()
    while len(cells) > 1 and "" in (cells[0], cells[-1]) and not _is_size(len(cells)):
        cells.pop(0 if cells[-1] else -1)  # A stray separator at either end.
    wordy = len({cell for cell in cells if len(cell) > 2})
    if len(cells) >= 4 and (not wordy or (wordy == 1 and len(cells) in SIZES and len(cells) > 8)):
        return cells  # A single long cell is a slip, which will be named.
    return [char for cell in cells for char in cell if not char.isspace()]


def _is_size(count: int) -> bool:
    return count in SIZES or (math.isqrt(count) ** 2 == count and math.isqrt(count) in SIZES)


def _givens(sheet: Sheet) -> Givens:
    size, first = len(sheet.rows), sheet.rows[0].line
    if first.fault:
        raise first.error(first.fault)
    rows = [[c.lstrip("0") or "0" if len(c) > 1 else c for c in row.cells] for row in sheet.rows]
    used = set[str]().union(*rows)
    # 0 and X may be symbols or blanks. A symbol does not occur twice in a row.
    repeated = {mark for mark in "0X" if any(row.count(mark) > 1 for row in rows)}
    alphabets = [each for each in _alphabets(size) if not repeated.intersection(each)]
    symbols = min(
        alphabets, key=lambda each: (len(used - _BLANKS - set(each)), len(used - set(each)))
    )
    values = dict.fromkeys(_BLANKS, 0) | {symbol: value for value, symbol in enumerate(symbols, 1)}
    for row, cells in zip(sheet.rows, rows, strict=True):
        if strange := [cell for cell in cells if cell not in values]:
            raise row.line.error(
                f"{strange[0]!r} is not a symbol of this {size}×{size} sudoku: "
                f"use {symbols[0]} to {symbols[-1]}, and . for a blank"
            )
    givens = Givens([values[cell] for cell in row] for row in rows)
    givens.symbols = symbols
    return givens


def _alphabets(size: int) -> Iterator[list[str]]:
    yield [str(value) for value in range(1, size + 1)]
    if size > 9:
        digits = [*string.digits, *string.ascii_uppercase]
        yield from (digits[first : first + size] for first in (1, 0, 10))
