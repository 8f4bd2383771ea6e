"""The ways in which an address packs a list of cells. A blank is None, and an unknown is "?"."""

from __future__ import annotations

import re
import string
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any

from ...runtime.errors import ModelError

DIGITS = string.digits + string.ascii_lowercase
#: Each stands for a run of blanks: g for one, h for two, and so on.
GAPS = DIGITS[16:]


class Packed:
    """The clues of an address, which are taken from the front."""

    def __init__(self, text: str) -> None:
        self.text, self.place = text, 0

    @property
    def rest(self) -> str:
        return self.text[self.place :]

    @property
    def is_done(self) -> bool:
        """A last dot may end a sentence."""
        return self.rest in ("", ".")

    def take(self, pattern: str) -> str:
        if found := re.compile(pattern).match(self.text, self.place):
            self.place = found.end()
            return found[0]
        if not self.rest:
            raise ModelError("this address ends before its grid does: copy the whole of it")
        raise ModelError(f"this address cannot be read from {self.rest[:8]!r} on: copy it again")

    def cells(
        self, count: int, pattern: str, meaning: Callable[[str], list[Any]], spare: int = 0
    ) -> list[Any]:
        """Each piece stands for one cell or more. The last may overshoot by `spare` blanks."""
        found: list[Any] = []
        while len(found) < count:
            found += meaning(self.take(pattern))
        if len(found) > count + spare or any(cell is not None for cell in found[count:]):
            raise too_long()
        return found[:count]

    def numbers(self, count: int) -> list[Any]:
        def meaning(piece: str) -> list[Any]:
            if piece in GAPS:
                return [None] * (GAPS.index(piece) + 1)
            return ["?" if piece == "." else int(piece.lstrip("-+"), 16)]

        return self.cells(count, r"[0-9a-z.]|-[0-9a-f]{2}|\+[0-9a-f]{3}", meaning)

    def small_numbers(self, count: int) -> list[Any]:
        """One digit holds a number up to 4, and up to two blanks after it."""

        def meaning(piece: str) -> list[Any]:
            if piece in GAPS:
                return [None] * (GAPS.index(piece) + 1)
            if piece == ".":
                return ["?"]
            blanks, number = divmod(int(piece, 16), 5)
            return [number] + [None] * blanks

        return self.cells(count, "[0-9a-eg-z.]", meaning, spare=2)

    def grouped(self, count: int, base: int, each: int) -> list[Any]:
        """One digit holds `each` digits of a smaller base, of which 0 is a blank."""

        def meaning(piece: str) -> list[Any]:
            return [int(piece, 36) // base**place % base or None for place in range(each)][::-1]

        return self.cells(count, f"[{DIGITS[: base**each]}]", meaning, spare=each - 1)


def too_long() -> ModelError:
    return ModelError(
        "this address holds more than the clues of its grid: "
        "it is miscopied, or a variant that is not supported"
    )


def with_gaps(pieces: Iterable[str], gaps: str = GAPS) -> str:
    """An empty piece is a blank."""
    text = ""
    for is_clue, run in groupby(pieces, bool):
        if is_clue:
            text += "".join(run)
        else:
            longest, rest = divmod(len(list(run)), len(gaps))
            text += gaps[-1] * longest + (gaps[rest - 1] if rest else "")
    return text


def pack_numbers(cells: Iterable[Any]) -> str:
    def piece(cell: Any) -> str:
        if cell is None or cell == "?":
            return "." if cell else ""
        if not 0 <= cell < 16**3:
            raise ModelError(f"an address cannot hold the clue {cell}")
        return ("" if cell < 16 else "-" if cell < 16**2 else "+") + f"{cell:x}"

    return with_gaps(map(piece, cells))


def pack_small_numbers(cells: Sequence[int | None]) -> str:
    pieces, place = [], 0
    while place < len(cells):
        blanks = 0
        if (cell := cells[place]) is not None:
            following = enumerate(cells[place + 1 : place + 3])
            blanks = next((gap for gap, other in following if other is not None), 2)
        pieces.append("" if cell is None else DIGITS[cell + 5 * blanks])
        place += 1 + blanks
    return with_gaps(pieces)


def pack_grouped(digits: Sequence[int], base: int, each: int) -> str:
    text = "".join(str(int(digit)) for digit in digits)
    groups = (text[start : start + each].ljust(each, "0") for start in range(0, len(text), each))
    return "".join(DIGITS[int(group, base)] for group in groups)
