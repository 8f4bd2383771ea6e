"""Sudokus in the layouts that people save: one to a line, or as ruled, spaced or CSV grids."""

import math
import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from unriddle import ModelError
from unriddle.formats.comments import WHOLE_LINE
from unriddle.formats.footers import DATE
from unriddle.formats.lines import Line, read_lines
from unriddle.formats.spreadsheets import counts_up, without_labels
from unriddle.formats.typed import is_unsigned, whole_number

SIZES = 4, 6, 8, 9, 10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25

_BLANKS = frozenset([*".0*_-X?·•", ""])
_SECTION_OR_REMARK = re.compile(r"^\[.*[a-zA-Z]{2}.*|//.*")
_WALLS = re.compile(r"[|!+:\[\](){}─-╿]")
_RULE = re.compile(r"[-=+|*.:'!\s─-╿]*")
#: One of 4×4 is as short as a word, so it must stand apart and have only its own symbols.
_WHOLE_PUZZLE = re.compile(
    r'[0-9A-Za-z.*_?·•-]{36,}|(?<![^\s,;|"])(?=[^\s,;|"]*[1-4])[0-4xX.*_?·•-]{16}(?![^\s,;|"])'
)
_HEADING = re.compile(r"(^|[,;\t])\W?(quiz|puzzle|question|sudoku)(s|zes)?\W?($|[,;\t])", re.I)
_LONGEST_PARAGRAPH = 2_000


class Givens(list[list[int]]):
    """Rows of 1..n, with 0 for a blank. `symbols` spells 1..n as the file did."""

    symbols: Sequence[str] = ()


class _Row(NamedTuple):
    """A `doubtful` row has nothing but dashes or separators, so it may be a rule or a gap."""

    line: Line
    cells: list[str]
    doubtful: bool = False

    @property
    def is_a_puzzle(self) -> bool:
        small = len(self.cells) == 16 and _BLANKS.union("1234").issuperset(self.cells)
        return small or len(self.cells) > max(SIZES)


def read_sudokus(lines: Iterable[str]) -> Iterator[Givens | ModelError]:
    waiting: list[_Row] = []
    for paragraph, ends_here in _paragraphs(lines):
        # Blank lines may fall inside a grid, but a paragraph that is whole by itself starts anew.
        if waiting and _whole_grids(paragraph) is not None:
            yield from _puzzles(waiting)
            waiting = []
        waiting += paragraph
        if waiting and (ends_here or _whole_grids(waiting) is not None):
            yield from _puzzles(waiting)
            waiting = []


def _paragraphs(lines: Iterable[str]) -> Iterator[tuple[list[_Row], bool]]:
    """Runs of rows, each with whether a grid cannot go on past it."""
    rows: list[_Row] = []
    titles: list[Line] = []
    one_to_a_line = False
    for line in without_labels(map(_with_hashes, read_lines(lines))):
        text = _SECTION_OR_REMARK.sub("", line.text).strip()
        if row := _row(line, text):
            one_to_a_line = row.is_a_puzzle
        elif (text or line.comment) and _RULE.fullmatch(text):
            continue
        elif text and not line.is_empty and not _HEADING.search(text):
            titles.append(line)
        # A grid shows that it has lost no row, but a list cannot show that it has lost no puzzle.
        # Nor can a grid that is so garbled that all of its rows pass for titles.
        if is_doubtful := one_to_a_line or len(titles) >= min(SIZES):
            for title in titles:
                title.pass_over()
        titles = [] if row or is_doubtful else titles
        if row and len(row.cells) > max(SIZES):
            yield rows, True
            yield [row], True
        elif row:
            rows.append(row)
            if len(rows) < _LONGEST_PARAGRAPH or len(rows) % len(row.cells):
                continue
            yield rows, False
        else:
            yield rows, bool(text) and not line.is_empty
        rows = []
    yield rows, True


def _with_hashes(line: Line) -> Line:
    """A # may be in a cell before the puzzle, as its number or its name."""
    is_numbered = re.match(r"#[0-9]+\W", line.comment)
    if not line.comment or not (line.separator or is_numbered) or WHOLE_LINE.match(line.typed):
        return line
    whole = line.read_as(line.typed)
    is_hidden = not _WHOLE_PUZZLE.search(line.text)
    return whole if is_hidden and any(map(_WHOLE_PUZZLE.fullmatch, whole.cells[1:])) else line


def _row(line: Line, text: str) -> _Row | None:
    """The cells of a row or of a whole puzzle; None for a title, a rule or a blank line."""
    if DATE.fullmatch(text.strip(",;")) or (not text and not line.cells):
        return None
    if _RULE.fullmatch(text) and re.search(r"[-=+─━═]", text):
        cells = _cells(line, text)
        may_be_row = len(cells) in SIZES and set(cells) == {"-"} and "+" not in text
        return _Row(line, cells, doubtful=True) if may_be_row else None
    # A whole puzzle may have a name, a rating or its solution beside it.
    fields = [f for f in _WHOLE_PUZZLE.findall(text) if _looks_like_cells([*f.upper()], text)]
    # On one line, the rows of a 16×16 are not sixteen small puzzles.
    if fields and sum(len(word) == 16 for word in line.words) < 16:
        whole = max(fields, key=lambda field: (len(field) > 16, _blank_of(field) is not None))
        beside = re.findall(r"[^\s,;]{8,}", text.replace(whole, " ", 1))
        if (blank := _blank_of(whole)) and _is_size(len(whole)):
            if any(word.count(blank) > 2 for word in beside):
                line.fault = "there are several puzzles here: give each its own line"
        return _Row(line, [*whole.upper()])
    if not any(cells := _cells(line, text)):
        return _Row(line, cells, doubtful=True) if len(cells) in SIZES else None
    is_padded_title = len(cells[0]) > 2 and not any(cells[1:])
    return _Row(line, cells) if _looks_like_cells(cells, text) and not is_padded_title else None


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
        cells = [str(whole_number(c)) if not c.isdigit() and is_unsigned(c) else c for c in cells]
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


def _width(rows: list[_Row]) -> int:
    widths = [len(row.cells) for row in rows if not row.doubtful] or [0]
    return max(set(widths), key=widths.count)


def _whole_grids(rows: list[_Row]) -> list[_Row] | None:
    """The rows that make up whole grids, less any title and gaps; None if there are no such."""
    width = _width(rows)
    sure = [row for row in rows if not row.doubtful]
    if width - 1 in SIZES and (len(sure) % width or len(sure) % (width - 1) == 0):
        for margin, inner in (-1, slice(-1)), (0, slice(1, None)):  # A stray separator in each row.
            if not any(row.cells[margin] for row in rows if len(row.cells) == width):
                cut = (row.cells[inner] if len(row.cells) == width else row.cells for row in rows)
                return _whole_grids([r._replace(cells=c) for r, c in zip(rows, cut, strict=True)])
    if width - 1 in SIZES and len(sure) == width - 1 + (len(sure[0].cells) != width):
        if counts_up([row.cells[0] for row in sure[1 - width :]]):
            return [row._replace(cells=row.cells[1:]) for row in sure[1 - width :]]
    if width in SIZES and len(sure) == width + 1 and counts_up(sure[0].cells):
        return sure[1:]
    blanks = {cell for row in sure for cell in row.cells}
    every = [
        row
        for row in rows
        if not row.doubtful or (len(row.cells) == width and row.cells[0] in blanks)
    ]
    for kept in sure, every:
        for candidate in kept, kept[1:] if kept and len(kept[0].cells) != width else []:
            if width in SIZES and candidate and len(candidate) % width == 0:
                return candidate
    return None


def _puzzles(rows: list[_Row]) -> Iterator[Givens | ModelError]:
    whole = _whole_grids(rows)
    width = _width(whole or rows)
    sure = [row for row in rows if not row.doubtful]
    symbols = {cell for row in sure for cell in row.cells} - _BLANKS
    if width > max(SIZES) or (width == 16 and symbols <= set("1234") and (symbols or not whole)):
        yield from map(_one_line, sure)
    elif whole:
        if sure[0].line.number < whole[0].line.number:
            sure[0].line.pass_over()
        yield from (_givens(whole[start : start + width]) for start in range(0, len(whole), width))
    elif len(sure) == 1 and not _BLANKS.intersection(sure[0].cells) - {"0", "-"}:
        sure[0].line.pass_over()
    elif odd := [row for row in sure if len(row.cells) != width or width not in SIZES]:
        yield odd[0].line.error(
            f"this has {len(odd[0].cells)} cells: give each row as many as there are rows"
        )
    elif sure:
        yield sure[0].line.error(
            f"the grid that starts here has {len(sure)} rows, and needs {width}"
        )


def _one_line(row: _Row) -> Givens | ModelError:
    size = math.isqrt(len(row.cells))
    if row.line.fault:
        return row.line.error(row.line.fault)
    if size * size != len(row.cells) or size not in SIZES:
        return row.line.error(f"this has {len(row.cells)} cells: a 9×9 sudoku has 81")
    return _givens([_Row(row.line, row.cells[r * size : (r + 1) * size]) for r in range(size)])


def _givens(rows: list[_Row]) -> Givens | ModelError:
    size = len(rows)
    for row in rows:
        if len(row.cells) != size:
            return row.line.error(f"this has {len(row.cells)} cells: give each row {size}")
    rows = [
        row._replace(cells=[c.lstrip("0") or "0" if len(c) > 1 else c for c in row.cells])
        for row in rows
    ]
    used = {cell for row in rows for cell in row.cells}
    # 0 and X may be symbols or blanks. A symbol does not occur twice in a row.
    repeated = {mark for mark in "0X" if any(row.cells.count(mark) > 1 for row in rows)}
    alphabets = [each for each in _alphabets(size) if not repeated.intersection(each)]
    symbols = min(
        alphabets, key=lambda each: (len(used - _BLANKS - set(each)), len(used - set(each)))
    )
    values = dict.fromkeys(_BLANKS, 0) | {symbol: value for value, symbol in enumerate(symbols, 1)}
    for row in rows:
        if strange := [cell for cell in row.cells if cell not in values]:
            return row.line.error(
                f"{strange[0]!r} is not a symbol of this {size}×{size} sudoku: "
                f"use {symbols[0]} to {symbols[-1]}, and . for a blank"
            )
    givens = Givens([values[cell] for cell in row.cells] for row in rows)
    givens.symbols = symbols
    return givens


def _alphabets(size: int) -> Iterator[list[str]]:
    yield [str(value) for value in range(1, size + 1)]
    if size > 9:
        hexadecimal = string.digits + string.ascii_uppercase
        yield from map(
            list, (hexadecimal[1 : size + 1], hexadecimal[:size], string.ascii_uppercase[:size])
        )
