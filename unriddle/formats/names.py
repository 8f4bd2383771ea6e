"""Names in a table, which people spell in more than one way, and spreadsheets may have lost."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from itertools import islice

from ..runtime.errors import suggestion
from .comments import SPREADSHEET_ERROR, without_remark
from .lines import Line
from .spreadsheets import counts_up
from .typed import is_unsigned, whole_number

_CYRILLIC_AS_LATIN = str.maketrans("авекмнорстух", "abekmhopctyx")
#: What stands where a name was lost or left out, and what it stands for.
_NO_NAMES = {
    rf"{SPREADSHEET_ERROR}|N/A|n/a|NaN|nan|NULL|\\N|(?i:<na>|<null>|\(blank\))": "a missing value",
    r"""-?(?:"+|''|〃)-?""": "the name above it",
    r"[0-9](?:[.,][0-9]+)?[eE]\+[1-9][0-9]+": "a number that has lost its last digits",
}
#: These are names in some files: NA is Namibia.
_PLACEHOLDER = re.compile(r"NA|NaT|(?i:none|null|n\.a\.?|ditto|idem|undefined)|-+|\?+")
_BULLET = re.compile(r"(?:[-*+•·◦▪]|[0-9]+[.)]) +(?=[^\s,;|])")
_BETWEEN_NAMES = re.compile(r"[,;&/+|\n]| (?:and|or) ")
_ADVICE = "write the name, or remove the line"
_NAMED_DOUBTS = 5

_Doubt = tuple[Line, str]


def plain_name(cell: str) -> str:
    """With single spaces; and a whole number without the .0 that a data frame gave it.

    Args:
        cell: A name in a table.

    >>> plain_name("big  mill"), plain_name("7.0")
    ('big mill', '7')
    """
    if ("." in cell or "+" in cell) and is_unsigned(cell):
        return str(whole_number(cell))
    return " ".join(cell.split())


def without_bullets(lines: list[Line]) -> list[Line]:
    """The rows, less their marks if they are the items of a list. `1. FC Köln,1. FC Union` is none.

    Args:
        lines: All those of a table.

    >>> from unriddle.formats import read_lines
    >>> [line.cells for line in without_bullets(list(read_lines(["- a 1", "- b 2"])))]
    [['a', '1'], ['b', '2']]
    """
    marks = {
        line.number: found[0]
        for line in lines
        if (found := _BULLET.match(line.text)) and len(line.words) > 2 and not line.is_empty
    }
    numbers = [mark.rstrip(".) ") for mark in marks.values() if mark[0].isdigit()]
    are_names = any(_BULLET.match(cell) for line in lines for cell in line.cells[1:])
    is_most = 2 * len(marks) >= sum(not line.is_empty for line in lines)
    is_in_order = counts_up(numbers) or numbers[1:] == numbers[:-1] != []  # Markdown allows 1. 1.
    if are_names or not is_most or (numbers and not is_in_order):
        return lines
    if numbers:
        first = next(line for line in lines if line.number in marks)
        first.warn("the numbers of this list were left out: if they are part of names, quote those")
    return [x.read_as(x.text[len(marks[x.number]) :]) if x.number in marks else x for x in lines]


def settled_names(places: Mapping[str, Line]) -> dict[str, str]:
    """For each name that is only another with a remark after it, that other. The rest are checked.

    Args:
        places: The first line of each name.

    >>> settled_names({"saw": Line(1, "saw"), "mill": Line(2, "mill")})
    {}
    """
    same = {x: stem for x in places if (stem := without_remark(x)) != x and stem in places}
    check_names({name: line for name, line in places.items() if name not in same})
    _warn([(places[x], f"{x!r} was read as {same[x]!r}: if they differ, rename one") for x in same])
    return same


def check_names(places: Mapping[str, Line]) -> None:
    r"""Refuse what is no name, and warn of what may be none, or may be another's.

    Args:
        places: The first line of each name.

    The names of nodes, people, jobs and machines all go through such checks:

    - Names that differ only in case, accents, punctuation or leading zeros, as `Rene` and `René` or
      `M01` and `M1` do, are two, with a warning. But case never tells people, jobs or machines
      apart, and in a graph whose nodes are all numbers, `01` is `1`.
    - In an edge list or a job shop where most rows start with the mark of a list, such as `- `,
      `* ` or `1. `, the marks are left out. If they are numbers, there is a warning.
    - A list of other names in the file, such as `Bo, Cy`, `Bo & Cy`, `saw/mill` or one to a line,
      is one name, with a warning.
    - A missing value is refused: `#N/A`, `NaN`, `NULL`, `<NA>`, `\N` or `(blank)`. So is a ditto
      mark, such as `"` or `〃`, and a rounded number, such as `1.23457E+11`.
    - `-` and `?` are refused. Among names such as `+` and `*`, they are read with a warning.
    - A word such as `NA`, `None`, `null` or `ditto` is read with a warning.

    >>> check_names({"N/A": Line(3, "N/A,early")})  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    unriddle.runtime.errors.ModelError: line 3: 'N/A' stands for a missing value: ...
    """
    for pattern, meaning in _NO_NAMES.items():
        for name in filter(re.compile(pattern).fullmatch, places):
            raise places[name].error(f"{name!r} stands for {meaning}: {_ADVICE}")
    comments = islice(_comments(places), 1)
    _warn([*_placeholders(places), *comments, *_lists(places), *_look_alikes(places)])


def check_choice(line: Line, cell: str, choices: Collection[str], kind: str) -> None:
    """Refuse a cell that is none of the choices, in any letter case, and name the nearest.

    Args:
        line, cell: Where it is, and what it holds.
        choices: What it may hold.
        kind: What to call one of those.

    >>> check_choice(Line(2, "lat"), "lat", ["early", "late"], "shift")
    Traceback (most recent call last):
    unriddle.runtime.errors.ModelError: line 2: 'lat' is no shift. Did you mean 'late'?
    """
    if cell.casefold() not in map(str.casefold, choices):
        raise line.error(f"{cell!r} is no {kind}. {suggestion(cell, choices)}")


def _warn(doubts: list[_Doubt]) -> None:
    for line, doubt in doubts[:_NAMED_DOUBTS]:
        line.warn(doubt)
    if len(doubts) > _NAMED_DOUBTS:
        doubts[_NAMED_DOUBTS][0].warn("a name here is in doubt too, and any more are not named")


def _placeholders(places: Mapping[str, Line]) -> Iterator[_Doubt]:
    """A mark such as - could be a name only among others, such as + and *."""
    marks = [name for name in places if not re.search(r"\w", name)]
    are_marks_names = not all(map(_PLACEHOLDER.fullmatch, marks))
    for name in filter(_PLACEHOLDER.fullmatch, places):
        if name in marks and not are_marks_names:
            raise places[name].error(f"{name!r} stands for a missing value: {_ADVICE}")
        yield places[name], f"{name!r} was read as a name: if the true one is missing, fill it in"


def _comments(places: Mapping[str, Line]) -> Iterator[_Doubt]:
    marked = [name for name in places if name.startswith("#")]
    for name in marked:
        is_odd = len(marked) < len(places) and re.fullmatch(r"#[^0-9]*", name)
        if (is_odd or name[1:] in places) and places[name].text.startswith(name):
            yield places[name], f"{name!r} was read as a name: for a comment, put a space after #"


def _lists(places: Mapping[str, Line]) -> Iterator[_Doubt]:
    """A cell such as `Bo, Cy` may hold several names, if the file has those too."""
    known = {name.casefold() for name in places}
    for name, line in places.items():
        cell = next((each for each in line.wrapped if plain_name(each) == name), name)
        parts = [plain_name(part) for part in _BETWEEN_NAMES.split(cell)]
        if len(found := [part for part in parts if part.casefold() in known]) > 1:
            shown = " and ".join(map(repr, found))
            yield line, f"{name!r} was read as one name: if it means {shown}, give each a line"


def _look_alikes(places: Mapping[str, Line]) -> Iterator[_Doubt]:
    """Only their writer knows whether Rene and René are one person, so they stay two."""
    firsts: dict[str, str] = {}
    for name, line in places.items():
        if (other := firsts.setdefault(_letters(name), name)) != name:
            yield line, f"{name!r} and {other!r} are two names: if not, spell them alike"
        elif (bare := name.partition(" # ")[0]) != name and bare in places:
            yield line, f"{name!r} and {bare!r} are two names: if not, drop the #"


def _letters(name: str) -> str:
    """What is left of a name when its spelling is set aside. Marks between digits stay."""
    if bullet := _BULLET.match(name):
        name = name[bullet.end() :]
    letters = re.sub(r"(?<![0-9.])0+(?=[0-9])", "", name.casefold())
    if not letters.isascii():
        letters = unicodedata.normalize("NFD", letters).translate(_CYRILLIC_AS_LATIN)
        letters = re.sub("[\u0300-\u036f]", "", letters)
    mark = r"(?:[\s.,:'()\[\]]|\b-\b)"
    return re.sub(f"(?<![0-9]){mark}|{mark}(?![0-9])", "", letters)
