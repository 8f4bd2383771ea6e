"""Names in a table, which people spell in more than one way, and spreadsheets may have lost."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping

from .comments import SPREADSHEET_ERROR, without_remark
from .lines import Line
from .typed import is_unsigned, whole_number

_CYRILLIC_AS_LATIN = str.maketrans("авекмнорстух", "abekmhopctyx")
_MISSING_VALUE = re.compile(rf"{SPREADSHEET_ERROR}|N/A|n/a|NaN|nan|NULL")
_NAMED_DOUBTS = 5


def plain_name(cell: str) -> str:
    """With single spaces; and a whole number without the .0 that a data frame gave it.

    >>> plain_name("big  mill"), plain_name("7.0")
    ('big mill', '7')
    """
    return (
        str(whole_number(cell))
        if ("." in cell or "+" in cell) and is_unsigned(cell)
        else " ".join(cell.split())
    )


def check_names(places: Mapping[str, Line]) -> None:
    """Refuse a missing value, and name a row that may have been meant as a comment.

    `places` has the first line of each name.
    """
    for name in filter(_MISSING_VALUE.fullmatch, places):
        raise places[name].error(f"{name!r} stands for a missing value: give a name, or remove it")
    marked = [name for name in places if name.startswith("#")]
    for name in marked:
        is_odd = len(marked) < len(places) and re.fullmatch(r"#[^0-9]*", name)
        if (is_odd or name[1:] in places) and places[name].text.startswith(name):
            places[name].warn(f"{name!r} was read as a name: for a comment, put a space after #")
            break


def spellings(places: Mapping[str, Line]) -> dict[str, str]:
    """For each name that is only another way to spell one of the others, that other.

    Words that differ only in case, accents or punctuation are most likely one name. Codes, such as
    `a` and `A` or `1.1` and `11`, are most likely two. Either way there is a warning.
    """
    firsts: dict[str, str] = {}
    same: dict[str, str] = {}
    doubts: list[tuple[Line, str]] = []
    for name, line in places.items():
        letters, stem = _letters(name), without_remark(name)
        other = stem if stem != name and stem in places else firsts.setdefault(letters, name)
        if other == name:
            if (bare := name.partition(" # ")[0]) != name and bare in places:
                doubts.append((line, f"{name!r} and {bare!r} are two names: if not, drop the #"))
            continue
        if other == stem or re.search(r"[^\W\d]{3}", letters):
            same[name] = other
            doubts.append((line, f"{name!r} was read as {other!r}: if they differ, rename one"))
        else:
            doubts.append((line, f"{name!r} and {other!r} are two names: if not, spell them alike"))
    for line, doubt in doubts[:_NAMED_DOUBTS]:
        line.warn(doubt)
    if len(doubts) > _NAMED_DOUBTS:
        doubts[_NAMED_DOUBTS][0].warn("this name is like another too, and any more are not named")
    return {name: same.get(other, other) for name, other in same.items()}


def _letters(name: str) -> str:
    """What is left of a name when its spelling is set aside. Marks between digits stay."""
    letters = name.casefold()
    if not letters.isascii():
        letters = unicodedata.normalize("NFD", letters).translate(_CYRILLIC_AS_LATIN)
        letters = re.sub("[\u0300-\u036f]", "", letters)
    return re.sub(
        r"(?<![0-9])(?:[\s.,:'()\[\]]|\b-\b)|(?:[\s.,:'()\[\]]|\b-\b)(?![0-9])", "", letters
    )
