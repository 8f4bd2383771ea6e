"""The ways in which an address packs a grid. A blank is None, and an unknown is "?"."""

from __future__ import annotations

import re
import string
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal

from ...puzzles.puzzle import Address
from ...runtime.errors import ModelError, suggestion
from ..pencil.cells import Clues, Rows
from ..pencil.rooms import enclosed, walls_of

DIGITS = string.digits + string.ascii_lowercase
#: Each stands for a run of blanks: g for one, h for two, and so on.
GAPS = DIGITS[16:]


class Packed:
    """The clues of an address, which an `Address` reads by taking them from the front.

    Args:
        text: What follows the size.

    >>> packed = Packed("2/7h-10")
    >>> packed.take("[0-9]+/"), packed.numbers(2, 2, range(20)), packed.is_done
    ('2/', [[7, None], [None, 16]], True)
    """

    def __init__(self, text: str) -> None:
        self.text, self.place = text, 0

    @property
    def is_done(self) -> bool:
        """A last dot may end a sentence."""
        return self.text[self.place :] in ("", ".")

    def take(self, pattern: str) -> str:
        """The next piece.

        Args:
            pattern: A regular expression that it must match.

        >>> Packed("12/g").take("[0-9]+")
        '12'
        """
        if found := re.compile(pattern).match(self.text, self.place):
            self.place = found.end()
            return found[0]
        if not (rest := self.text[self.place :]):
            raise ModelError("this address ends before its grid does: copy the whole of it")
        raise ModelError(f"this address cannot be read from {rest[:8]!r} on: copy it again")

    def cells(
        self,
        height: int,
        width: int,
        pattern: str,
        meaning: Callable[[str], list[Any]],
        spare: int = 0,
    ) -> Rows:
        """The rows of a grid, in a packing of your own.

        Args:
            height, width: Its size.
            pattern: A regular expression that each piece must match.
            meaning: It takes a piece, and returns the cells that it stands for.
            spare: By how many blanks the last piece may overshoot.

        >>> Packed("3").cells(1, 3, "[1-9]", lambda piece: ["x"] * int(piece))
        [['x', 'x', 'x']]
        """
        found: list[Any] = []
        count = height * width
        while len(found) < count:
            found += meaning(self.take(pattern))
        if len(found) > count + spare or any(cell is not None for cell in found[count:]):
            raise too_long()
        return [found[r * width : (r + 1) * width] for r in range(height)]

    def numbers(self, height: int, width: int, *clues: Clues) -> Rows:
        """The rows of a grid, as `pack_numbers` packs them.

        Args:
            height, width: Its size.
            clues: What a cell may be, as for `grid_address`.

        >>> Packed("3.g").numbers(1, 3, range(5), "?")
        [[3, '?', None]]
        """

        def meaning(piece: str) -> list[Any]:
            return _gap(piece) or [int(piece.lstrip("-+"), 16)]

        pattern = r"[0-9a-z.]|-[0-9a-f]{2}|\+[0-9a-f]{3}"
        return _among(self.cells(height, width, pattern, meaning), clues)

    def regions(self, height: int, width: int) -> list[list[str]]:
        """The label of each cell's region, from "1" on, as `pack_regions` packs them.

        Args:
            height, width: The size of the grid.

        >>> Packed("o0").regions(2, 2)
        [['1', '2'], ['1', '2']]
        """
        beside, below = self.bits(height, width - 1), self.bits(height - 1, width)
        return [[str(number) for number in row] for row in enclosed(beside, below)]

    def bits(self, height: int, width: int) -> list[list[bool]]:
        """The rows of a grid of truths, as `pack_bits` packs them.

        Args:
            height, width: Its size.

        >>> Packed("k").bits(1, 3)
        [[True, False, True]]
        """
        return [[*map(bool, row)] for row in _grouped(self, height, width, 2, 5)]


def grid_address(
    names: str,
    *clues: Clues,
    packing: Literal["numbers", "small numbers", "circles"] = "numbers",
    check: Callable[[Rows], object] | None = None,
) -> Address:
    """For `@puzzle(address=...)`, where the first argument is rows of clues and None.

    Args:
        names: The site's names for the genre, between spaces. The first is the one written.
        clues: What a cell may be: a range of numbers; "?", which the site allows for any number;
            or a dict such as `{"?": None}`, from one of those to its value.
        packing: The site's for this genre. Most have "numbers". In "small numbers", one digit
            holds 0 to 4 and two blanks after it, as for Slitherlink. For "circles", as in Masyu,
            the `clues` are what to call a white one and a black one.
        check: It takes the rows, and raises ModelError if they are no such puzzle.

    >>> grid_address("kurodoko", range(1, 400), "?").write([[3, None], [None, "?"]])
    (2, 2, '3h.')
    """
    if packing not in _PACKINGS:
        raise ModelError(f"there is no packing {packing!r}. {suggestion(packing, _PACKINGS)}")
    if packing == "circles" and [type(each) for each in clues] != [str, str]:
        raise ModelError('circles take a mark for white and one for black, as in "w", "b"')
    unpack, pack = _PACKINGS[packing]

    def read(packed: Packed, height: int, width: int) -> Rows:
        rows = unpack(packed, height, width, *clues)
        if check:
            check(rows)
        return rows

    def write(rows: Rows) -> tuple[int, int, str]:
        text = pack(_among(rows, clues), clues)
        return len(rows), len(rows[0]), text

    return Address(names, read, write)


def pack_numbers(rows: Sequence[Sequence[int | str | None]]) -> str:
    """The commonest packing: numbers in hexadecimal, and a letter for each run of blanks.

    Args:
        rows: A list for each, of numbers up to 4,095, "?" or None.

    >>> pack_numbers([[7, None], [None, 16]])
    '7h-10'
    """

    def piece(cell: Any) -> str:
        if cell is None or cell == "?":
            return "." if cell else ""
        if not 0 <= cell < 16**3:
            raise ModelError(f"an address cannot hold the clue {cell}")
        return ("" if cell < 16 else "-" if cell < 16**2 else "+") + f"{cell:x}"

    return pack_pieces(map(piece, _flat(rows)))


def pack_regions(labels: Sequence[Sequence[object]]) -> str:
    """The walls between regions: those beside cells, and then those below.

    Args:
        labels: A list for each row, of the label of each cell's region.

    >>> pack_regions(["AB", "AB"])
    'o0'
    """
    if None in (names := set(_flat(labels))):
        raise ModelError("an address holds only walls, so each cell must be in a region")
    beside, below = walls_of(labels)
    if max(_flat(enclosed(beside, below))) != len(names):
        raise ModelError("an address holds only walls, so each region must be in one piece")
    return pack_bits(beside) + pack_bits(below)


def pack_bits(rows: Iterable[Iterable[bool]]) -> str:
    """Truths, five to a digit.

    Args:
        rows: A list of them for each.

    >>> pack_bits([[True, False, True]])
    'k'
    """
    return _pack_grouped([bit for row in rows for bit in row], 2, 5)


def pack_pieces(pieces: Iterable[str], gaps: str = GAPS) -> str:
    """The cells of a packing of your own, with a letter for each run of blanks.

    Args:
        pieces: The text of each cell, which is empty for a blank.
        gaps: The letters for one blank, for two, and so on.

    >>> pack_pieces(["1a", "", "", "2b"], gaps="klm")
    '1al2b'
    """
    text = "".join(piece or " " for piece in pieces)  # An address never holds a space.
    return re.sub(f" {{1,{len(gaps)}}}", lambda run: gaps[len(run[0]) - 1], text)


def too_long() -> ModelError:
    return ModelError(
        "this address holds more than the clues of its grid: "
        "it is miscopied, or a variant that is not supported"
    )


def _flat(rows: Sequence[Sequence[Any]]) -> list[Any]:
    if not len(rows) or any(len(row) != len(rows[0]) for row in rows):
        raise ModelError("an address holds a grid of equally long rows")
    return [cell for row in rows for cell in row]


def _among(rows: Rows, clues: Sequence[Clues]) -> Rows:
    marks: dict[Any, Any] = {None: None}
    for kind in clues:
        marks |= kind if isinstance(kind, Mapping) else {kind: kind}

    def value(cell: Any) -> Any:
        if cell in marks:
            return marks[cell]
        if not any(isinstance(kind, range) and cell in kind for kind in clues):
            raise ModelError(f"the clue {cell} is not supported in this genre")
        return cell

    return [[value(cell) for cell in row] for row in rows]


def _gap(piece: str) -> list[Any]:
    """The cells of a piece that holds no number."""
    return ["?"] if piece == "." else [None] * (GAPS.find(piece) + 1)


def _small_numbers(packed: Packed, height: int, width: int, *clues: Clues) -> Rows:
    def meaning(piece: str) -> list[Any]:
        return _gap(piece) or [int(piece, 16) % 5] + [None] * (int(piece, 16) // 5)

    return _among(packed.cells(height, width, "[0-9a-eg-z.]", meaning, spare=2), clues)


def _pack_small_numbers(rows: Rows, _: Sequence[Clues]) -> str:
    def digit(clue: re.Match[str]) -> str:
        """It takes in the blanks after its number. The grid's last may overshoot."""
        blanks = len(clue[2]) if clue.end() < len(text) else 2
        return DIGITS[int(clue[1]) + 5 * blanks]

    cells = _flat(_among(rows, [range(5), "?"]))
    text = "".join({None: " ", "?": "."}.get(cell) or DIGITS[cell] for cell in cells)
    return pack_pieces(map(str.strip, re.sub("([0-4])( {0,2})", digit, text)))


def _circles(packed: Packed, height: int, width: int, white: Clues, black: Clues) -> Rows:
    marks = {1: white, 2: black}
    return [[marks.get(digit) for digit in row] for row in _grouped(packed, height, width, 3, 3)]


def _pack_circles(rows: Rows, marks: Sequence[Clues]) -> str:
    return _pack_grouped([[None, *marks].index(cell) for cell in _flat(rows)], 3, 3)


def _grouped(packed: Packed, height: int, width: int, base: int, each: int) -> Rows:
    """One digit holds `each` digits of a smaller base, of which 0 is a blank."""

    def meaning(piece: str) -> list[Any]:
        return [int(piece, 36) // base**place % base or None for place in range(each)][::-1]

    return packed.cells(height, width, f"[{DIGITS[: base**each]}]", meaning, spare=each - 1)


def _pack_grouped(digits: Sequence[int], base: int, each: int) -> str:
    text = "".join(str(int(digit)) for digit in digits)
    groups = (text[start : start + each].ljust(each, "0") for start in range(0, len(text), each))
    return "".join(DIGITS[int(group, base)] for group in groups)


_PACKINGS: dict[str, tuple[Callable[..., Rows], Callable[[Rows, Sequence[Clues]], str]]] = {
    "numbers": (Packed.numbers, lambda rows, _: pack_numbers(rows)),
    "small numbers": (_small_numbers, _pack_small_numbers),
    "circles": (_circles, _pack_circles),
}
