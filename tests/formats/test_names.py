"""What is no name is loud in every table of names. A / parts the lines."""

import pytest
from samples import lines

from unriddle.formats.graphs import read_graph
from unriddle.models.flexible_job_shop.reading import read_shop
from unriddle.models.roster import read as read_roster

#: In each, the names of lines 2 and 3 are Bo and Cy, and line 4 has a place for another.
TABLES = [
    (read_graph, "from,to / Ann,Bo / Ann,Cy / Ann,{}"),
    (read_graph, "Ann,Di / Bo,Ann / Cy,Ann / {},Ann"),
    (read_shop, "job,step,machine,time / a,1,Bo,1 / a,2,Cy,1 / a,3,{},1"),
    (read_shop, "a,1,saw,1 / Bo,1,saw,1 / Cy,1,saw,1 / {},1,saw,1"),
    (read_roster, "name,Mon / Bo,off / Cy,off / {},off"),
]


@pytest.fixture(params=TABLES, ids=["target", "source", "machine", "job", "person"])
def table_with(request, reading):
    read, text = request.param
    return lambda cell: reading(read, lines(text).format(cell))


@pytest.mark.parametrize(
    "cell", ["<NA>", "-", "?", r"\N", "(blank)", '""""', '"', "”", "〃", "''", "1.23457E+11"]
)
def test_a_mark_in_place_of_a_name_is_refused(table_with, cell):
    assert table_with(cell).errors[0].startswith("line 4: ")


@pytest.mark.parametrize("cell", ["NA", "None", "null", "ditto"])
def test_a_word_that_may_stand_for_no_name_is_named(table_with, cell):
    _, errors, [warning] = table_with(cell)
    assert not errors
    assert warning.startswith(f"line 4: {cell!r} was read as a name")


@pytest.mark.parametrize("cell", ["Na", "Nan", "1E5", "R&D", '"Bo, Texas"', "Bo Cy", "-1"])
def test_an_ordinary_name_is_read_in_silence(table_with, cell):
    assert table_with(cell).messages == ""


def test_a_dash_may_be_a_name_among_other_marks(reading):
    [graph], _, [warning] = reading(read_graph, "from,to\n+,-\n-,*")
    assert ([*graph], warning[:11]) == (["+", "-", "*"], "line 2: '-'")


@pytest.mark.parametrize("cell", ['"Bo, Cy"', "Bo;Cy", "Bo & Cy", "bo/cy", "Bo and Cy", '"Bo\nCy"'])
def test_several_names_in_one_cell_are_named(table_with, cell):
    _, errors, [warning] = table_with(cell)
    assert not errors
    assert warning.startswith("line 4: ")
    assert "if it means 'bo' and 'cy'" in warning.lower()


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_graph, 'Ann,Bo / ",Cy / ",Di', 'line 2: " stands for the cell above it'),
        (read_graph, 'Bo\tAnn / Cy\t" / Di\t"', 'line 2: " stands for the cell above it'),
        (read_shop, 'a,1,saw,3 / a,2,",3 / a,3,",2', 'line 2: " stands for the cell above it'),
        (read_graph, "<NA>,Bo / Bo,Cy", "line 1: '<NA>' stands for a missing value"),
    ],
)
def test_such_a_mark_is_no_quote_and_no_tag(reading, read, text, message):
    assert message in reading(read, lines(text)).errors[0]
