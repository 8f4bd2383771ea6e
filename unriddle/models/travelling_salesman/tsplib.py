"""The cities in a TSPLIB file, and the distances between them."""

from collections.abc import Iterable

import numpy as np

from unriddle import ModelError
from unriddle.formats import Line, certain_number
from unriddle.models.travelling_salesman import distances
from unriddle.models.travelling_salesman.cities import Cities, coordinate, flattened
from unriddle.models.travelling_salesman.keywords import Entry, read_entries

_CUT_SHORT = "fetch the whole file, or correct DIMENSION"


def read_tsplib(lines: Iterable[str]) -> Cities:
    """Cities are in the order of their numbers.

    >>> top = ["DIMENSION: 3", "EDGE_WEIGHT_TYPE: EXPLICIT", "EDGE_WEIGHT_FORMAT: UPPER_ROW"]
    >>> read_tsplib([*top, "EDGE_WEIGHT_SECTION", "4 5", "6", "EOF"]).distances
    [[0, 4, 5], [4, 0, 6], [5, 6, 0]]
    """
    entries = read_entries(lines)
    size = certain_number(_needed(entries, "DIMENSION").value)
    kind = _needed(entries, "EDGE_WEIGHT_TYPE").value
    stated = entries["TYPE"].value if "TYPE" in entries else ""
    names, places = list(range(1, size + 1)), list[list[float]]()
    if kind != "EXPLICIT" or "NODE_COORD_SECTION" in entries:
        names, places = _points(_needed(entries, "NODE_COORD_SECTION"), size, _axes(entries, kind))
    if kind == "EXPLICIT":
        rows, is_directed = _matrix(entries, size, must_be_symmetric=stated == "TSP")
    elif "EDGE_WEIGHT_SECTION" in entries:
        raise entries["EDGE_WEIGHT_SECTION"].line.error(
            f"{kind} takes distances from coordinates: remove EDGE_WEIGHT_SECTION, or write "
            "EDGE_WEIGHT_TYPE: EXPLICIT"
        )
    else:
        rows, is_directed = distances.between(places, distances.TSPLIB[kind][1]), False
    shown: distances.Points = places
    if kind == "GEO":
        shown = flattened(distances.in_degrees(np.array(places)).tolist())
    if "DISPLAY_DATA_SECTION" in entries:
        _, shown = _points(entries["DISPLAY_DATA_SECTION"], size, 2)
    elif (display := entries.get("DISPLAY_DATA_TYPE")) and display.value == "TWOD_DISPLAY":
        _needed(entries, "DISPLAY_DATA_SECTION")
    return Cities(names, rows, [tuple(place) for place in shown], is_directed or stated == "ATSP")


def _needed(entries: dict[str, Entry], keyword: str) -> Entry:
    if keyword not in entries:
        raise ModelError(f"this TSPLIB file has no {keyword}: fetch the whole file, or add that")
    return entries[keyword]


def _axes(entries: dict[str, Entry], kind: str) -> int:
    if kind in distances.TSPLIB:
        return distances.TSPLIB[kind][0]
    stated = entries.get("NODE_COORD_TYPE")
    return 3 if stated and stated.value == "THREED_COORDS" else 2


def _points(section: Entry, size: int, axes: int) -> tuple[list[int], list[list[float]]]:
    """The cities' numbers, which some programs count from 0, and their coordinates."""
    points: dict[int, list[float]] = {}
    for line in section.rows:
        try:
            if len(points) == size:
                raise ModelError(
                    f"this is past the {size} cities of DIMENSION: remove it, or correct that"
                )
            first, *others = line.words
            if len(others) != axes:
                raise ModelError(
                    f"give a city's number and {axes} coordinates, as in 7{' 12.5' * axes}"
                )
            if (number := certain_number(first)) in points:
                raise ModelError(f"city {number} is given twice: give each its own number")
            points[number] = [coordinate(word) for word in others]
        except ModelError as error:
            raise line.error(error) from None
    if len(points) < size:
        raise _last(section).error(
            f"the coordinates end after {len(points)} of the {size} cities: {_CUT_SHORT}"
        )
    names = range(size) if 0 in points else range(1, size + 1)
    for line, number in zip(section.rows, points, strict=True):
        if number not in names:
            raise line.error(f"there is no city {number}: number them {names[0]} to {names[-1]}")
    return list(names), [points[number] for number in names]


def _matrix(
    entries: dict[str, Entry], size: int, must_be_symmetric: bool
) -> tuple[list[list[int]], bool]:
    """The distances, and whether any depends on the way that it is taken."""
    line, layout, _ = _needed(entries, "EDGE_WEIGHT_FORMAT")
    if layout == "FUNCTION":
        raise line.error("EXPLICIT distances are no FUNCTION: give their layout, as FULL_MATRIX")
    section = _needed(entries, "EDGE_WEIGHT_SECTION")
    listed = np.ones((size, size), bool)
    if layout != "FULL_MATRIX":
        # One triangle by columns lists just what the other does by rows.
        is_upper, skipped = (
            layout.startswith("UPPER") == layout.endswith("ROW"),
            "DIAG" not in layout,
        )
        listed = np.triu(listed, skipped) if is_upper else np.tril(listed, -skipped)
    matrix = np.zeros((size, size), object)  # Of Python's integers, which have no limit.
    matrix[listed] = _weights(section, int(listed.sum()), f"{layout} has for {size} cities")
    if "DIAG" in layout and len(set(matrix.diagonal())) > 1:
        raise line.error(
            f"read as {layout}, cities would differ in their distance from themselves: "
            "correct the layout, or put 0 all along the diagonal"
        )
    matrix = np.where(listed, matrix, matrix.T)
    np.fill_diagonal(matrix, 0)
    one_way = np.argwhere(matrix != matrix.T)
    if len(one_way) and must_be_symmetric:
        u, v = one_way[0]
        raise entries["TYPE"].line.error(
            f"from city {u + 1} to {v + 1} is {matrix[u, v]}, but back is {matrix[v, u]}: "
            "make them equal, or write TYPE: ATSP"
        )
    return matrix.tolist(), bool(len(one_way))


def _weights(section: Entry, wanted: int, reason: str) -> list[int]:
    """Line ends mean nothing here."""
    weights: list[int] = []
    for line in section.rows:
        try:
            weights += map(certain_number, line.words)
        except ModelError as error:
            raise line.error(error) from None
        if len(weights) > wanted:
            raise line.error(
                f"the distances go on past the {wanted:,} that {reason}: "
                "correct DIMENSION or EDGE_WEIGHT_FORMAT"
            )
    if len(weights) < wanted:
        raise _last(section).error(
            f"the distances end after {len(weights):,} of the {wanted:,} that {reason}: "
            f"{_CUT_SHORT} or EDGE_WEIGHT_FORMAT"
        )
    return weights


def _last(section: Entry) -> Line:
    return section.rows[-1] if section.rows else section.line
