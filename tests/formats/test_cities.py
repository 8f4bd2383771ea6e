"""Tables of names and coordinates. A / parts the lines."""

import itertools
import re

import pytest
from samples import lines

from unriddle import ModelError
from unriddle.models.travelling_salesman.reading import read_cities

ROWS = "Ely,0,0 / New York,30.25,-40"
CITIES = (["Ely", "New York"], [[0, 50], [50, 0]], [(0, 0), (30.25, -40)], False)


@pytest.fixture
def table(reading):
    return lambda text: reading(read_cities, lines(text))


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        f"name,x,y / {ROWS}",
        f"\ufeffStadt,X (km),Y (km) /  / {ROWS}",
        f",x,y / {ROWS}",
        "id;Y;X;City;notes / 1;0;0;Ely; / 2;-40;30,25;New York;far",
        'Ely 0 0 / "New York" 30.25 -40 # far',
        "|town|x|y| / |-|-|-| / |Ely|0|0| / |New York|3.025e1|−40|",
    ],
)
def test_it_reads_alike_however_it_is_saved(table, text):
    assert table(text) == ([CITIES], [], [])


@pytest.mark.parametrize("text", ["0 0 / 3 4", "x,y / 0,0 / 3,4"])
def test_cities_with_no_names_are_numbered(table, text):
    assert table(text) == ([([1, 2], [[0, 5], [5, 0]], [(0, 0), (3, 4)], False)], [], [])


def test_degrees_give_metres_on_the_globe(table):
    [cities] = table("lng,lat,name / 0,0,a / 0,90,b / 180,0,c / -179,0,d").instances
    quarter, half, degree = 10_007_558, 20_015_115, 111_195  # Of 2π × 6,371,009.
    assert (cities.distances[0][1:3], cities.distances[2][3]) == ([quarter, half], degree)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (f"Name: our trip / {ROWS}", "line 1: 'Name: our trip' was taken for a title"),
        (f"Week 3,, / name,x,y / {ROWS}", "line 1: 'Week 3' was taken for a title"),
        (f"{ROWS} / Total,30,40", "line 3: 'Total,30,40' was taken"),
        ("name,x,y,demand / a,0,0,1 / b,9,9,2", "line 1: the column 'demand' is not used"),
        ("Rene,0,0 / René,9,9", "line 2: 'René' and 'Rene' are two names"),
        ("5 0 0 / 70 9 9", "line 1: this was read as a name, x and y"),
        ("a;0;0 / b;1.200;7", "line 2: 1.200 was read as a fraction"),
        ("Paris,48.85,2.35 / Lyon,45.76,4.83", "neighbours are about 4 apart"),
    ],
)
def test_a_doubt_is_named(table, text, warning):
    found = table(text)
    assert len(found.instances[0].names) == 2 and found.warnings[0].startswith(warning)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("att48.tsp", "line 1: .* put -f before it"),
        ("name,x,y", "there are no cities here"),
        (f"Stadt,Breite,Länge / {ROWS}", "line 1: .* whose heading is name,x,y or"),
        ("name,x,y,x / a,1,2,3", "line 1: .* each title in it once"),
        (f"{ROWS} / Rye,5", "line 3: give a name and two coordinates"),
        (f"Rye,5 / {ROWS}", "line 1: give a name and two coordinates"),
        (f"Rye,l0,5 / {ROWS}", "line 1: 'l0' is no coordinate"),
        (f"name,x,y / {ROWS} / Rye,,5", "line 4: there is nothing under 'x'"),
        (f"{ROWS} / Ely,5,5", "line 3: 'Ely' is on line 1 too"),
        (f"{ROWS} / #N/A,5,5", "line 3: '#N/A' stands for a missing value"),
        (f'{ROWS} / Rye,"1,200",5', "line 3: 1,200 could be 1.200 or 1200"),
        ("a;0,5;0 / b;1.200;7", "line 2: 1.200 could be 1,200 or 1200"),
        ("name,lat,lon / Perth,115.9,-32", "line 2: latitude 115.9 .* not on the globe"),
        ("a,0.1,0.2 / b,0.3,0.2", "neighbours are about 0.2 apart.* multiply"),
    ],
)
def test_what_is_refused(table, text, message):
    (error,) = table(text).errors
    assert re.match(message, error)


def test_too_many_cities_are_refused_before_the_rest_are_read():
    with pytest.raises(ModelError, match="line 2001: this city is past the limit of 2,000"):
        read_cities(f"c{n},{n},0" for n in itertools.count())
