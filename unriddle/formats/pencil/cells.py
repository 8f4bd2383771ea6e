"""What a cell may be."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from ...runtime.errors import ModelError
from ..typed import normalised, whole_number

Rows = list[list[Any]]
Clues = range | str | Mapping[str, Any]
#: It gives a cell's value, or raises ModelError.
CellReader = Callable[[str], Any]

BLANKS = frozenset(["", "-", ".", "_", "·"])


def cell_reader(*clues: Clues, blanks: bool = True) -> CellReader:
    """A reader of one cell. The arguments are those of `grid_reader`."""
    ranges: list[range] = []
    marks: dict[str, Any] = {}
    for kind in clues:
        if isinstance(kind, range) and kind:
            ranges.append(kind)
        elif isinstance(kind, str | Mapping):
            marks |= {kind: kind} if isinstance(kind, str) else kind
        else:
            raise ModelError(f'a cell cannot be {kind!r}: give range(1, 5), "w" or {{"o": "w"}}')
    for mark in marks:
        if mark != "#" and mark.startswith(("#", "%", "//")):
            raise ModelError(f"{mark!r} would start a comment: choose another mark, such as 'x'")
        if marks[mark] != marks.get(mark.swapcase(), marks[mark]):
            raise ModelError(f"{mark!r} is read in either case: choose marks that differ otherwise")
    choices = [*(f"{each[0]} to {each[-1]}" for each in ranges), *marks]
    advice = ", or ".join(choices + [". for a blank"] * blanks)
    values = dict.fromkeys(BLANKS if blanks else ())
    values |= {normalised(mark).casefold(): value for mark, value in marks.items()}

    @lru_cache(maxsize=1000)
    def read(text: str) -> Any:
        if text.casefold() in values:
            return values[text.casefold()]
        if (number := number_in(text)) is not None and any(number in each for each in ranges):
            return number
        raise no_cell(text, advice)

    return read


def number_in(text: str) -> int | None:
    """As `whole_number`; but `1.` is two cells that lack a space, and so is `1_2`."""
    return None if re.search(r"\.$|_|^-0", text) else whole_number(text)


def no_cell(text: str, advice: str) -> ModelError:
    shown = f"'{text[:20]}'" if text else "nothing"
    return ModelError(f"a cell cannot hold {shown}: write {advice}")
