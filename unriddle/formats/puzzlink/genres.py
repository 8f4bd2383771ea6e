"""How each genre lays out its clues in an address."""

from __future__ import annotations

import string
from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any, NamedTuple

from ...models.nonogram.reading import Runs
from ...runtime.errors import ModelError
from ..pencil import Rows, Skyscrapers, StarBattle, Sums
from ..pencil.plain import SIZES, check_pairs
from ..pencil.rows import MAX_SIDE, TOO_LARGE
from .packing import DIGITS, Packed, pack_grouped, pack_numbers, pack_small_numbers, with_gaps

#: The height, the width and the packed clues.
Written = tuple[int, int, str]

_PEARLS = None, "w", "b"
#: At other sizes the site draws boxes that are not ours.
_SUDOKU_SIZES = 4, 6, 9, 16, 25
_SUMS = DIGITS[:20] + string.ascii_uppercase
_KAKURO_GAPS = DIGITS[20:]


class Genre(NamedTuple):
    """`names` are the site's, of which the first is written. `read` takes the height and width."""

    names: tuple[str, ...]
    read: Callable[[Packed, int, int], Any]
    write: Callable[[Any], Written]


def _rows(cells: list[Any], width: int) -> Rows:
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def _flat(rows: Sequence[Sequence[Any]]) -> tuple[int, int, list[Any]]:
    if not len(rows) or any(len(row) != len(rows[0]) for row in rows):
        raise ModelError("an address holds a grid of equally long rows")
    return len(rows), len(rows[0]), [cell for row in rows for cell in row]


def _among(cells: Iterable[Any], numbers: Container[Any], *others: Any) -> list[Any]:
    for cell in (cells := list(cells)):
        if cell not in others and (cell is None or cell == "?" or cell not in numbers):
            shown = "a cell with no number" if cell is None else f"the clue {cell}"
            raise ModelError(f"{shown} is not supported in this genre")
    return cells


def _known(cells: list[Any]) -> list[Any]:
    """For where a blank too may be any number, so that a ? says nothing."""
    return [None if cell == "?" else cell for cell in cells]


def _square(height: int, width: int) -> int:
    if height != width:
        raise ModelError(f"this puzzle must be square, and not {height} by {width}")
    return width


def _numbered(
    names: tuple[str, ...],
    numbers: range,
    *others: str,
    tidy: Callable[[list[Any]], list[Any]] = list,
    check: Callable[[Rows], object] = len,
) -> Genre:
    def read(packed: Packed, height: int, width: int) -> Rows:
        rows = _rows(_among(tidy(packed.numbers(height * width)), numbers, None, *others), width)
        check(rows)
        return rows

    def write(rows: Rows) -> Written:
        height, width, cells = _flat(rows)
        return height, width, pack_numbers(_among(cells, numbers, None, *others))

    return Genre(names, read, write)


def _read_slitherlink(packed: Packed, height: int, width: int) -> Rows:
    return _rows(_known(packed.small_numbers(height * width)), width)


def _write_slitherlink(rows: Rows) -> Written:
    height, width, cells = _flat(rows)
    return height, width, pack_small_numbers(_among(cells, range(5), None))


def _read_masyu(packed: Packed, height: int, width: int) -> Rows:
    return _rows([_PEARLS[digit or 0] for digit in packed.grouped(height * width, 3, 3)], width)


def _write_masyu(rows: Rows) -> Written:
    height, width, cells = _flat(rows)
    digits = [_PEARLS.index(cell) for cell in _among(cells, _PEARLS, None)]
    return height, width, pack_grouped(digits, 3, 3)


def _read_hitori(packed: Packed, height: int, width: int) -> Rows:
    def meaning(piece: str) -> list[Any]:
        return [None if piece in ".%@" else int(piece.lstrip("-"), 36)]

    cells = packed.cells(height * width, "[0-9a-z.%@]|-[0-9a-z]{2}", meaning)
    return _rows(_among(cells, SIZES, None), width)


def _write_hitori(rows: Rows) -> Written:
    def piece(cell: int | None) -> str:
        high, low = divmod(cell or 0, 36)
        return "." if cell is None else f"-{DIGITS[high]}" * bool(high) + DIGITS[low]

    height, width, cells = _flat(rows)
    return height, width, "".join(map(piece, _among(cells, range(1, 36**2), None)))


def _read_sudoku(packed: Packed, height: int, width: int) -> Rows:
    size = _sudoku_size(height, width)
    cells = _among(_known(packed.numbers(size * size)), range(1, size + 1), None)
    return _rows([cell or 0 for cell in cells], size)


def _write_sudoku(rows: Rows) -> Written:
    height, width, cells = _flat(rows)
    return height, width, pack_numbers(cell or None for cell in cells)


def _sudoku_size(height: int, width: int) -> int:
    if _square(height, width) not in _SUDOKU_SIZES:
        sizes = ", ".join(map(str, _SUDOKU_SIZES))
        raise ModelError(f"a sudoku in an address cannot be {width} wide: the sizes are {sizes}")
    return width


def _sides(size: int) -> list[list[tuple[int, int]]]:
    """The pairs of cells that are side by side; and those that are one above the other."""
    across = [(cell, cell + 1) for cell in range(size * size) if (cell + 1) % size]
    return [across, [(cell, cell + size) for cell in range(size * size - size)]]


def _read_star_battle(packed: Packed, height: int, width: int) -> StarBattle:
    import networkx as nx

    size, stars = _square(height, width), int(packed.take("[1-9][0-9]{0,2}(/|$)").rstrip("/"))
    graph = nx.empty_graph(size * size)
    for pairs in _sides(size):
        walls = packed.grouped(len(pairs), 2, 5)
        graph.add_edges_from(pair for pair, wall in zip(pairs, walls, strict=True) if not wall)
    regions = enumerate(sorted(nx.connected_components(graph), key=min), 1)
    labels = {cell: str(number) for number, cells in regions for cell in cells}
    return StarBattle(_rows([labels[cell] for cell in graph], size), stars)


def _write_star_battle(puzzle: StarBattle) -> Written:
    regions, stars = puzzle
    height, width, cells = _flat(regions)
    walls = ([cells[a] != cells[b] for a, b in pairs] for pairs in _sides(_square(height, width)))
    text = f"{stars}/" + "".join(pack_grouped(each, 2, 5) for each in walls)
    walled = _flat(_read_star_battle(Packed(text), height, width).regions)[2]
    if len(set(walled)) != len(set(cells)):
        raise ModelError("an address holds only walls, so each region must be in one piece")
    return height, width, text


def _read_kakuro(packed: Packed, height: int, width: int) -> Rows:
    """The site's size leaves out the top row and the left column, whose clues come last."""

    def total(digit: str) -> int | None:
        return None if digit in "-0" else _SUMS.index(digit)

    def clue(down: str, across: str) -> Sums | None:
        return sums if any(sums := Sums(total(down), total(across))) else None

    def meaning(piece: str) -> list[Any]:
        if len(piece) == 2:
            return [clue(*piece)]
        return [None] if piece == "." else [0] * (_KAKURO_GAPS.index(piece) + 1)

    if max(height, width) + 1 > MAX_SIDE:
        raise ModelError(TOO_LARGE)
    digit = f"[-{_SUMS}]"
    rows = _rows(packed.cells(height * width, f"[.k-z]|{digit}{{2}}", meaning), width)
    top = [clue(packed.take(digit), "-") if cell == 0 else None for cell in rows[0]]
    left = [clue("-", packed.take(digit)) if row[0] == 0 else None for row in rows]
    return [[None, *top], *([first, *row] for first, row in zip(left, rows, strict=True))]


def _write_kakuro(rows: Rows) -> Written:
    def digits(cell: Any) -> str:
        sums = _among(cell or (None, None), range(1, len(_SUMS)), None)
        return "".join(_SUMS[total] if total else "-" for total in sums)

    height, width, cells = _flat(rows)
    if any(cell and not isinstance(cell, Sequence) for cell in cells):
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
    return height - 1, width - 1, with_gaps(pieces, _KAKURO_GAPS) + "".join(edges)


def _read_skyscrapers(packed: Packed, height: int, width: int) -> Skyscrapers:
    size = _square(height, width)
    cells = packed.numbers(4 * size)
    cells += packed.numbers(size * size) if not packed.is_done else [None] * size * size
    top, bottom, left, right, *givens = _rows(_among(_known(cells), range(1, size + 1), None), size)
    return Skyscrapers(top, bottom, left, right, givens)


def _write_skyscrapers(puzzle: Skyscrapers) -> Written:
    *sides, givens, tallest = Skyscrapers(*puzzle)
    if tallest not in (None, len(givens)):
        raise ModelError("an address cannot hold skyscrapers with empty lots")
    _, size, clues = _flat(sides)
    height, width, cells = _flat([*sides, *givens])
    if not any(cell is not None for cell in cells[len(clues) :]):
        return size, size, pack_numbers(clues)
    return height - len(sides), width, pack_numbers(clues) + pack_numbers(cells[len(clues) :])


def _read_nonogram(packed: Packed, height: int, width: int) -> Runs:
    """Each line has room for as many runs as could fit it, and lists the last one first."""
    above, beside = (height + 1) // 2, (width + 1) // 2
    cells = _among(packed.numbers(above * width + beside * height), range(16**3), None)
    lines = _rows(cells[above * width :], beside), _rows(cells[: above * width], above)
    return Runs(*([[run for run in line[::-1] if run] for line in each] for each in lines))


def _write_nonogram(clues: Runs) -> Written:
    rows, columns = ([[run for run in line if run] for line in lines] for lines in clues)
    cells: list[int | None] = []
    for lines, length in (columns, len(rows)), (rows, len(columns)):
        for runs in lines:
            if (room := (length + 1) // 2 - len(runs)) < 0:
                raise ModelError(f"an address has no room for {len(runs)} runs in {length} cells")
            cells += runs[::-1] + [None] * room
    return len(rows), len(columns), pack_numbers(cells)


#: By their names in the catalogue.
GENRES = {
    "slitherlink": Genre(("slither", "slitherlink"), _read_slitherlink, _write_slitherlink),
    "masyu": Genre(("mashu", "masyu", "pearl"), _read_masyu, _write_masyu),
    "numberlink": _numbered(("numlin", "numberlink"), SIZES, check=check_pairs),
    "hashi": _numbered(("hashi", "hashikake", "bridges"), range(1, 9), "?"),
    "hitori": Genre(("hitori",), _read_hitori, _write_hitori),
    "nurikabe": _numbered(("nurikabe",), SIZES, "?"),
    "fillomino": _numbered(("fillomino", "fillomino01"), SIZES, tidy=_known),
    "star-battle": Genre(("starbattle",), _read_star_battle, _write_star_battle),
    "kakuro": Genre(("kakuro",), _read_kakuro, _write_kakuro),
    "skyscrapers": Genre(
        ("skyscrapers", "skyscraper", "building"), _read_skyscrapers, _write_skyscrapers
    ),
    "sudoku": Genre(("sudoku",), _read_sudoku, _write_sudoku),
    "nonogram": Genre(("nonogram",), _read_nonogram, _write_nonogram),
}
