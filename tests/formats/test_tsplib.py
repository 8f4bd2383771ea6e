"""TSPLIB's files and its distances. A / parts the lines."""

import itertools
import re

import pytest
from samples import lines

from unriddle import ModelError
from unriddle.models.travelling_salesman.reading import read_cities

PLANE = (
    "NAME : three / COMMENT : small / TYPE : TSP / DIMENSION : 3 / EDGE_WEIGHT_TYPE : EUC_2D / "
    "NODE_COORD_SECTION / 1 0 0 / 3 3.0e+01 0 / 2 0 -40 / EOF"
)
FULL = "0 1 2 3 / 1 0 4 5 / 2 4 0 6 / 3 5 6 0"
MATRIX = [[int(word) for word in row.split()] for row in FULL.split("/")]


def explicit(layout="FULL_MATRIX", numbers=FULL, kind="TSP"):
    return (
        f"TYPE: {kind} / DIMENSION: 4 / EDGE_WEIGHT_TYPE: EXPLICIT / EDGE_WEIGHT_FORMAT: {layout}"
        f" / EDGE_WEIGHT_SECTION / {numbers} / EOF"
    )


@pytest.fixture
def tsplib(reading):
    return lambda text: reading(read_cities, lines(text))


@pytest.mark.parametrize(
    ("kind", "here", "there", "distance"),
    [
        ("EUC_2D", "0 0", "1.5 2", 3),  # A half goes up.
        ("EUC_2D", "100000000 0", "100000001 1", 1),
        ("CEIL_2D", "0 0", "1 1", 2),
        ("CEIL_2D", "0 0", "3 4", 5),
        ("MAN_2D", "0 0", "1.3 -1.3", 3),
        ("MAX_2D", "0 0", "1.3 -2.5", 3),
        ("EUC_3D", "0 0 0", "2 3 6", 7),
        ("MAN_3D", "0 0 0", "2 3 6", 11),
        ("MAX_3D", "0 0 0", "2 3 6", 6),
        ("ATT", "0 0", "30 10", 10),
        # The first entries in the published matrices of att48, burma14 and ulysses16.
        ("ATT", "6734 1453", "2233 10", 1495),
        ("GEO", "16.47 96.10", "16.47 94.44", 153),
        ("GEO", "38.24 20.42", "39.57 26.15", 509),
        ("GEO", "0 -0.30", "0 0.30", 112),  # One degree, of 111.3 km.
    ],
)
def test_distances_are_as_defined(tsplib, kind, here, there, distance):
    text = f"DIMENSION: 2 / EDGE_WEIGHT_TYPE: {kind} / NODE_COORD_SECTION / 1 {here} / 2 {there}"
    [cities], _, warnings = tsplib(f"{text} / EOF")
    assert (cities.distances[0][1], cities.distances[1][0], warnings) == (distance, distance, [])


@pytest.mark.parametrize(
    ("layouts", "numbers"),
    [
        ("FULL_MATRIX", "9 1 2 3 1 / 9 4 5 2 4 9 6 3 5 6 / 0"),
        ("UPPER_ROW LOWER_COL", "1 2 3 4 / 5 6"),
        ("LOWER_ROW UPPER_COL", "1 2 4 3 5 6"),
        ("UPPER_DIAG_ROW LOWER_DIAG_COL", "0 1 2 3 0 4 5 0 6 0"),
        ("LOWER_DIAG_ROW UPPER_DIAG_COL", "0 1 0 2 4 0 3 5 6 0"),
    ],
)
def test_each_layout_gives_the_same_matrix(tsplib, layouts, numbers):
    for layout in layouts.split():
        assert tsplib(explicit(layout, numbers)) == ([([1, 2, 3, 4], MATRIX, [], False)], [], [])


def test_one_way_distances_are_exact_at_any_size(tsplib):
    [cities] = tsplib(explicit("FULL_MATRIX", f"0 {10**30 + 1}{FULL[3:]}", "ATSP")).instances
    assert (cities.distances[0][1], cities.distances[1][0]) == (10**30 + 1, 1)
    assert cities.is_directed


def test_a_matrix_may_have_places_to_draw(tsplib):
    text = explicit(numbers=f"{FULL} / DISPLAY_DATA_SECTION / 1 0 0 / 2 0 1 / 4 1 0 / 3 1 1")
    assert tsplib(text).instances[0].places == [(0, 0), (0, 1), (1, 1), (1, 0)]


def test_it_reads_alike_however_it_is_saved(tsplib, resave):
    rows = [[0, 40, 30], [40, 0, 50], [30, 50, 0]]
    cities = ([1, 2, 3], rows, [(0, 0), (0, -40), (30, 0)], False)
    assert tsplib(resave(lines(PLANE) + "\n")) == ([cities], [], [])
    assert tsplib(resave(lines(explicit()) + "\n")) == tsplib(explicit())


@pytest.mark.parametrize(
    ("old", "new"),
    [(" :", ""), ("SECTION", "SECTION:"), ("EOF", ""), ("small", 'a, "b / COMMENT: 5 # c')],
)
def test_what_other_programs_write(tsplib, old, new):
    assert tsplib(PLANE.replace(old, new)) == tsplib(PLANE)


@pytest.mark.parametrize("text", [PLANE, explicit(), explicit("UPPER_ROW", "1 2 3 4 5 60")])
def test_a_file_that_is_cut_short_is_never_read_in_silence(tsplib, text):
    whole = lines(text).removesuffix("\nEOF")
    for end in range(len(whole)):
        found = tsplib(whole[:end])
        assert found.errors or "if it is whole, add EOF" in found.warnings[0], whole[:end]


def test_too_many_cities_are_refused_before_they_are_read():
    endless = itertools.chain(["DIMENSION: 2001"], itertools.repeat("1 2 3"))
    with pytest.raises(ModelError, match="line 1: there are 2,001 cities and the limit is 2,000"):
        read_cities(endless)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLANE.replace(": TSP", ": CVRP"), "line 3: TYPE CVRP is not read: give TSP or ATSP"),
        (PLANE.replace("EUC_2D", "XRAY1"), "line 5: EDGE_WEIGHT_TYPE XRAY1 is not read"),
        (PLANE.replace("EOF", "DEMAND_SECTION / 1 0"), "line 10: DEMAND_SECTION is not read"),
        (PLANE.replace("EOF", "FIXED_EDGES_SECTION"), "line 10: FIXED_EDGES_SECTION is not read"),
        (f"CAPACITY: 5 / {PLANE}", "line 1: CAPACITY is not read"),
        (PLANE.replace("EOF", "4 1 1"), "line 10: this is past the 3 cities"),
        (PLANE.replace(" / 2 0 -40", ""), "line 8: the coordinates end after 2 of the 3"),
        (f"{PLANE} / {PLANE}", "line 11: this comes after EOF"),
        (f"DIMENSION: 4 / {PLANE}", "line 5: DIMENSION is on line 1 too"),
        (PLANE.replace(": 3", ": 3 4"), "line 4: '3 4' is not a whole number"),
        (PLANE.replace("2 0 -40", "1 0 -40"), "line 9: city 1 is given twice"),
        (PLANE.replace("2 0 -40", "7 0 -40"), "line 9: there is no city 7"),
        (PLANE.replace("-40", "nan"), "line 9: 'nan' is no coordinate"),
        (PLANE.replace("-40", "1e300"), "line 9: '1e300' is no coordinate"),
        (PLANE.replace("-40", "4 5"), "line 9: give a city's number and 2 coordinates"),
        (PLANE.replace("NODE_COORD_SECTION / ", ""), "line 6: this is in no section"),
        (PLANE.replace("EOF", "EDGE_WEIGHT_SECTION / 1"), "line 10: EUC_2D takes distances from"),
        (explicit("UPPER_ROW"), "line 7: the distances go on past the 6 that UPPER_ROW has"),
        (explicit("FUNCTION"), "line 4: EXPLICIT distances are no FUNCTION"),
        (explicit("LOWER_DIAG_ROW", "0 1 2 3 0 4 5 0 6 0"), "line 4: read as LOWER_DIAG_ROW"),
        (explicit(numbers=f"0 7{FULL[3:]}"), "line 1: from city 1 to 2 is 7, but back is 1"),
        (explicit(numbers=f"0 1.5{FULL[3:]}"), "line 6: '1.5' is not a whole number"),
        (f"DISPLAY_DATA_TYPE: TWOD_DISPLAY / {explicit()}", ".* has no DISPLAY_DATA_SECTION"),
    ],
)
def test_what_is_refused(tsplib, text, message):
    (error,) = tsplib(text).errors
    assert re.match(message, error)
