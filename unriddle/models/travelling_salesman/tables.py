"""Tables with a city on each line: its name, and two coordinates."""

import re
from collections.abc import Hashable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from unriddle import ModelError
from unriddle.formats import (
    Line,
    as_column_name,
    check_names,
    every,
    is_number,
    plain_name,
    read_lines,
    records,
    under_heading,
    ungrouped,
    within,
    without_remark,
)
from unriddle.models.travelling_salesman import distances
from unriddle.models.travelling_salesman.cities import (
    MOST_CITIES,
    Cities,
    coordinate,
    flattened,
    on_a_plane,
)

#: The titles that each column may have. Of two in one heading, the earlier here is used.
_NAMES = (
    *("name", "cityname", "city", "town", "village", "place", "location", "stop", "site"),
    *("customer", "addres", "point", "node", "label", "cityid", "nodeid", "id", "no", "number"),
)
_DEGREES = ("latitude", "lat"), ("longitude", "lon", "long", "lng")
_PLANE = ("x", "xcoord", "xcoordinate", "easting"), ("y", "ycoord", "ycoordinate", "northing")
_THOUSANDS = "[-+]?[1-9][0-9]?[0-9]?{}[0-9][0-9][0-9]"
_TOP_LINES = 200
_HEADINGS = "name,x,y or name,latitude,longitude"


class _City(NamedTuple):
    line: Line
    name: str
    point: tuple[float, float]


def read_table(source: Iterable[str]) -> Cities:
    """Cities that have no names are numbered from 1.

    >>> read_table(["lon;lat", "0;0", "0;0,001"])[:2]
    ([1, 2], [[0, 111], [111, 0]])
    """
    rest = read_lines(source, names=True)
    top = list(islice(rest, _TOP_LINES))
    heading = next(filter(_titles, top), Line(0, ""))
    titles = _titles(heading)
    are_degrees = bool(titles) and titles[-1] in _DEGREES[1]
    lines: Iterable[Line] = chain(top, rest)
    if titles:
        lines = _below(heading, under_heading(lines, *({title} for title in titles)))
    is_named = len(titles) == 3 if titles else _are_named(top)
    rows = records(lines, lambda line: _city(line, is_named, are_degrees), _resembles_a_city)
    found = list(islice(every(rows), MOST_CITIES + 1))
    if not found:
        raise ModelError(f"there are no cities here: give TSPLIB, or rows under {_HEADINGS}")
    if len(found) > MOST_CITIES:
        raise found[-1].line.error(
            f"this city is past the limit of {MOST_CITIES:,}: choose a smaller instance"
        )
    if is_named and not titles and not _could_be_names([city.name for city in found]):
        found[0].line.warn("this was read as a name, x and y: to be sure, add a heading")
    names = _names(found) if is_named else list(range(1, len(found) + 1))
    points = [city.point for city in found]
    if are_degrees:
        return Cities(names, distances.between(points, distances.great_circle), flattened(points))
    _check_points([(cell, city.line) for city in found for cell in _filled(city.line)[-2:]])
    return on_a_plane(dict(zip(names, points, strict=True)))


def _titles(line: Line) -> list[str]:
    """If it is a heading, its titles for the names, if any, and for the two coordinates."""
    cells = [as_column_name(cell) for cell in line.cells]
    for axes in _DEGREES, _PLANE:
        found = [next((title for title in axis if title in cells), "") for axis in axes]
        if all(found):
            known = [title for title in _NAMES if title in cells]
            # A lone first column holds the names, whatever its title. A data frame gives it none.
            is_lone = cells[1:] in (found, found[::-1]) and cells[0] != "z"
            return (known[:1] or cells[:1] * is_lone) + found
    return []


def _below(heading: Line, lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        if not line.is_below_heading:
            raise heading.error(
                "put this heading in the first ten lines, and each title in it once"
            )
        yield line


def _filled(line: Line) -> list[str]:
    return within([cell for cell in line.cells if cell], 3)


def _are_named(lines: list[Line]) -> bool:
    """With no heading, they are unless most rows are just two numbers."""
    rows = [_filled(line) for line in lines if _resembles_a_city(line)]
    return 2 * sum(len(row) == 2 and is_number(row[0]) for row in rows) <= len(rows)


def _resembles_a_city(line: Line) -> bool:
    """So does a heading that was not understood, which may put the columns in any order."""
    cells = _filled(line)
    if line.is_footer and line.ends_as_a_stamp:
        return False
    has_number = any(map(is_number, cells[-2:])) and (line.is_delimited or line.holds_numbers)
    return has_number or (line.is_delimited and len(cells) > 2 and ", " not in line.text)


def _city(line: Line, is_named: bool, are_degrees: bool) -> _City:
    cells = _filled(line)
    if not line.is_below_heading and not any(map(is_number, line.words)):
        hint = ". If this names a file, put -f before it" * (len(line.words) == 1)
        raise ModelError(f"give TSPLIB, or a table of cities whose heading is {_HEADINGS}{hint}")
    if len(cells) != 2 + is_named or line.is_total:
        layout = "a name and two coordinates, as in Ely,3,4.5" if is_named else "two coordinates"
        raise ModelError(f"give {layout}; or name the columns, as in {_HEADINGS}")
    first, second = (_number(cell, line, are_degrees) for cell in cells[-2:])
    if are_degrees and not (abs(first) <= 90 and -180 <= second <= 360):
        raise ModelError(
            f"latitude {first:g} and longitude {second:g} are not on the globe: give degrees, "
            "each under its own title"
        )
    return _City(line, plain_name(cells[0]), (first, second))


def _number(cell: str, line: Line, are_degrees: bool) -> float:
    text = without_remark(cell).removesuffix("°")
    if re.fullmatch(_THOUSANDS.format(","), text):
        if not are_degrees and line.separator != ";":
            raise ModelError(_either(text, "."))
    else:
        text = ungrouped(text, line.separator)
    return coordinate(text.replace(",", ".") if is_number(text) else text)


def _either(number: str, decimal_mark: str) -> str:
    fraction, thousands = (re.sub("[.,]", mark, number) for mark in (decimal_mark, ""))
    return f"{number} could be {fraction} or {thousands}: write one of those"


def _check_points(cells: list[tuple[str, Line]]) -> None:
    """Where a comma is the decimal mark, a point sets off thousands."""
    pointed = [(without_remark(cell), line) for cell, line in cells if "." in cell]
    if not pointed or not all(re.fullmatch(_THOUSANDS.format(r"\."), x) for x, _ in pointed):
        return
    cell, line = pointed[0]
    if any(re.fullmatch("[-+]?[0-9]+,[0-9]+", other) for other, _ in cells):
        raise line.error(_either(cell, ","))
    if line.separator == ";" and len(pointed) < len(cells):
        line.warn(f"{cell} was read as a fraction: if it is in thousands, leave out the point")


def _could_be_names(names: list[str]) -> bool:
    """Numbers that do not count the rows may be a third coordinate, or distances."""
    counts = [[str(first + n) for n in range(len(names))] for first in (0, 1)]
    return not all(map(is_number, names)) or any(sorted(x) == sorted(names) for x in counts)


def _names(cities: list[_City]) -> list[Hashable]:
    firsts: dict[str, Line] = {}
    for line, name, _ in cities:
        if (first := firsts.setdefault(name, line)) is not line:
            raise line.error(f"{name!r} is on line {first.number} too: remove one, or rename it")
    check_names(firsts)
    return list(firsts)
