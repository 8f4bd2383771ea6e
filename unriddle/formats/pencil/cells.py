"""What a cell may be."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from string import ascii_uppercase
from typing import Any

from ...runtime.errors import ModelError
from ..typed import normalised, whole_number

Rows = list[list[Any]]
Clues = range | str | Mapping[str, Any]
#: It gives a cell's value, or raises ModelError to say what to write.
CellReader = Callable[[str], Any]

BLANKS = frozenset(["", "-", ".", "_", "·"])


def cell_reader(*clues: Clues, blanks: bool = True, advice: str = "") -> CellReader:
    """A function from the text of a cell to its value, which raises ModelError for any other text.

    Args:
        clues, blanks: As for `grid_reader`.
        advice: What to write in place of such text. By default, the choices are listed.

    >>> cell = cell_reader(range(5), {"o": "white"})
    >>> cell("3"), cell("O"), cell(".")
    (3, 'white', None)
    """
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
    if set(marks) >= set(ascii_uppercase):
        choices = [*(each for each in choices if each not in ascii_uppercase), "a letter"]
    advice = advice or ", or ".join(choices + [". for a blank"] * blanks)
    values = dict.fromkeys(BLANKS if blanks else ())
    values |= {normalised(mark).casefold(): value for mark, value in marks.items()}

    @lru_cache(maxsize=1000)
    def read(text: str) -> Any:
        if text.casefold() in values:
            return values[text.casefold()]
        if (number := _number_in(text)) is not None and any(number in each for each in ranges):
            return number
        raise ModelError(f"write {advice}")

    return read


@lru_cache(maxsize=1000)
def region_label(text: str) -> str:
    """A reader of a cell that holds the label of its region: a word, a number or a mark.

    Args:
        text: The cell. A blank is refused.

    >>> region_label("red"), region_label("7.0")
    ('red', '7')
    """
    if text in BLANKS or (text.startswith("#") and len(text) > 1):
        raise ModelError("write the label of its region, such as 1 or A")
    return text if (number := _number_in(text)) is None or len(text) > 20 else str(number)


def _number_in(text: str) -> int | None:
    """As `whole_number`; but `1.` is two cells that lack a space, and so is `1_2`."""
    return None if re.search(r"\.$|_|^-0", text) else whole_number(text)
