"""The grammar of a TSPLIB file: lines `KEYWORD: VALUE`, and sections of numbers."""

import re
from collections import deque
from collections.abc import Iterable
from itertools import tee
from typing import NamedTuple

from unriddle import ModelError
from unriddle.formats import Line, certain_number, is_number, read_lines
from unriddle.models.travelling_salesman.cities import check_count
from unriddle.models.travelling_salesman.distances import TSPLIB

_TRIANGLES = [
    f"{half}_{diagonal}{way}"
    for way in ("ROW", "COL")
    for diagonal in ("", "DIAG_")
    for half in ("UPPER", "LOWER")
]
_CHOICES = {
    "TYPE": ["TSP", "ATSP"],
    "EDGE_WEIGHT_TYPE": [*TSPLIB, "EXPLICIT"],
    "EDGE_WEIGHT_FORMAT": ["FUNCTION", "FULL_MATRIX", *_TRIANGLES],
    "NODE_COORD_TYPE": ["TWOD_COORDS", "THREED_COORDS", "NO_COORDS"],
    "DISPLAY_DATA_TYPE": ["COORD_DISPLAY", "TWOD_DISPLAY", "NO_DISPLAY"],
}
_SECTIONS = "NODE_COORD_SECTION", "EDGE_WEIGHT_SECTION", "DISPLAY_DATA_SECTION"
_PROSE = "NAME", "COMMENT"
_KNOWN = {*_CHOICES, *_SECTIONS, *_PROSE, "DIMENSION", "EOF"}
_KEYWORD = re.compile(r'[\s"]*([A-Za-z]\w*)([\s",;]*[:=])?(.*)')


class Entry(NamedTuple):
    """A keyword's line and its value; and if it is a section, the lines below it."""

    line: Line
    value: str
    rows: list[Line]


def read_entries(source: Iterable[str]) -> dict[str, Entry]:
    """By keyword. One that we lack is refused as soon as it is met, and so are too many cities."""
    entries: dict[str, Entry] = {}
    keyword, (source, again) = "", tee(source)
    for line in read_lines(source):
        if line.is_empty:
            continue
        found, words = _keyword(line)
        if found not in _KNOWN and entries and not is_number(words[0]) and line.is_footer:
            line.pass_over()
        elif keyword == "EOF" != found:
            raise line.error("this comes after EOF: remove it, or give it a file of its own")
        elif found in _KNOWN:
            if found in entries and found not in (*_PROSE, "EOF"):
                raise line.error(f"{found} is on line {entries[found].line.number} too: keep one")
            keyword, entries[found] = found, _entry(line, found, words)
        elif found and (entries or "_" in found or line.text.lstrip().startswith(found)):
            raise line.error(
                f"{found} is not read, and could change the answer: "
                "remove it, to ask for the shortest tour without it"
            )
        elif keyword in _SECTIONS:
            entries[keyword].rows.append(line)
        elif entries or all(map(is_number, words)):
            raise line.error(
                "this is in no section: put NODE_COORD_SECTION or EDGE_WEIGHT_SECTION above it; "
                "or if it is a remark, COMMENT: before it"
            )
        elif found:
            line.pass_over()
    if keyword in _SECTIONS and (rows := entries[keyword].rows) and _ends_abruptly(again):
        rows[-1].warn("the file stops here, perhaps within a number: if it is whole, add EOF")
    return entries


def _ends_abruptly(source: Iterable[str]) -> bool:
    """Whether the last line alone has no line end."""
    return [raw[-1:].isspace() for raw in deque(source, 2)] == [True, False]


def _keyword(line: Line) -> tuple[str, list[str]]:
    """The keyword, if it has one, and the first words after that. The colon may be left out."""
    if not (match := _KEYWORD.match(line.text)):
        return "", line.text.split(maxsplit=1)
    keyword, words = match[1].upper(), re.findall(r'[^\s,;"]+', match[3])
    is_plain = keyword in _KNOWN and (len(words) < 2 or keyword == match[1])
    if match[2] or is_plain or keyword.endswith("_SECTION"):
        return keyword, words or [""]
    return "", line.words


def _entry(line: Line, keyword: str, words: list[str]) -> Entry:
    value = words[0].upper()
    if keyword in _SECTIONS:  # Its numbers may start on this line.
        return Entry(line, "", [Line(line.number, " ".join(words))] * bool(value))
    if keyword in _CHOICES and value not in _CHOICES[keyword]:
        *others, last = _CHOICES[keyword]
        fault = f"{keyword} {value[:40]} is not read" if value else f"{keyword} has no value"
        raise line.error(f"{fault}: give {', '.join(others)} or {last}")
    if keyword == "DIMENSION":
        try:
            check_count(certain_number(value := " ".join(words)))
        except ModelError as error:
            raise line.error(error) from None
    return Entry(line, value, [])
