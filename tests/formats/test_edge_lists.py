"""Which lines of an edge list are edges, and which names are one node. A / parts the lines."""

import pytest
from samples import edges, lines

from unriddle.formats.graphs import read_graph

PATH = ["A-B", "B-C"]


@pytest.fixture
def graph(reading):
    return lambda text: reading(edges, lines(text))


@pytest.mark.parametrize(
    ("text", "expected", "warning"),
    [
        ("Exam,Clash / A,B / B,C", PATH, "1: 'Exam,Clash' was taken for a title"),
        ("u,v / A,B / B,C", PATH, "1: 'u,v' was taken for a title"),
        ("Von,Nach / Bonn,Ulm / Ulm,Hof", ["Bonn-Ulm", "Hof-Ulm"], "1: 'Von,Nach' was taken"),
        ("Name,Friend / Al,Bo / Bo,Cy", ["Al-Bo", "Bo-Cy"], "1: 'Name,Friend' was taken"),
        ("Guest 1,Guest 2 / Al,Bo / Bo,Cy", ["Al-Bo", "Bo-Cy"], "1: 'Guest 1,Guest 2' was taken"),
        ("#my edges / Al Bo / Bo Cy", ["Al-Bo", "Bo-Cy"], "1: '#my edges' was taken"),
        ("1 2 / #second part / 2 3", ["1-2", "2-3"], "2: '#second part' was taken"),
        ("A,B # 1 / B,C", ["A-B # 1", "B-C"], "1: 'B # 1' and 'B' are two names"),
        ("#red A # sure / A B", ["#red-A", "A-B"], "1: '#red' was read as a name"),
        ("Di,Ed / Al,Bo / Bo,Cy", ["Al-Bo", "Bo-Cy", "Di-Ed"], "1: this was read as an edge"),
        ("A,B / B,C / Total,2", PATH, "3: 'Total,2'"),
        ("1,2 / 2,3 / Total,2", ["1-2", "2-3"], "3: 'Total,2'"),
        ("A,B,1 / B,C,2 / Total,,3", PATH, "3: 'Total,,3'"),
        ("from,to,weight / A,B,1 / B,C,2 / Total,,3", PATH, "4: 'Total,,3'"),
        ("A,B / B,C / Last updated 3 Jan,", PATH, "3: 'Last updated 3 Jan'"),
        ("3,2 / 2,1 / 1,3", ["1-2", "1-3", "2-3"], "1: this was read as an edge"),
        ("3,2 / 2,1 / 1,0", ["0-1", "1-2", "2-3"], "1: this was read as an edge"),
        ("3 4 / 1 2 / 2 1 / 2 3 / 3 2", ["1-2", "2-3"], "1: this was taken for the counts"),
        ("source,target,0 / A,B,1 / B,C,1", PATH, "1: the column '0' is not used"),
        ('from,to / 1,"2,3" / 2,3', ["1-2,3", "2-3"], "2: '2,3' was read as one name"),
        ("40 2 / 2 7 / 7 40", ["2-40", "2-7", "40-7"], "1: this was read as an edge"),
        ("5 2 / 1 2 / 2 3", ["1-2", "2-3", "2-5"], "1: this was read as an edge"),
        ("1 2 / #2 3 / 3 1", ["#2-3", "1-2", "1-3"], "2: '#2' was read as a name"),
        ("1 2 / 2 t / 3 1", ["1-2", "1-3", "2-t"], "2: 't' was read as the name"),
        ("A,Troy / TROY,B", ["A-Troy", "B-TROY"], "2: 'TROY' and 'Troy' are two names"),
        ("A,St-Malo / St Malo,A", ["A-St Malo", "A-St-Malo"], "2: 'St Malo' and 'St-Malo' are two"),
        ("from,to / Rene,René", ["Rene-René"], "2: 'René' and 'Rene' are two names"),
        ("from,to / 1. A, B / 2. B, C", PATH, "2: the numbers of this list were left out"),
        ("A,B / - B,C / C,D", ["- B-C", "A-B", "C-D"], "2: '- B' and 'B' are two names"),
        ("1. A,B / 1. B,C", PATH, "1: the numbers of this list were left out"),
        ("7. A,B / 4. B,C", ["4. B-C", "7. A-B"], "2: '4. B' and 'B' are two names"),
        ("a,B / B,A", ["A-B", "B-a"], "2: 'A' and 'a' are two names"),
    ],
)
def test_a_doubt_is_named(graph, text, expected, warning):
    found = graph(text)
    assert (found.instances, found.errors) == ([expected], [])
    assert f"line {warning}" in found.messages


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("weight,von,nach / 5,1,2 / 7,2,3", ["1-2", "2-3"]),
        ("A: B / B: C", PATH),
        ("from,to / - A, B / - B, C / - C, A", ["A-B", "A-C", "B-C"]),
        ("* A B / * B C", PATH),
        ("• A -> B / • B -> C", PATH),
        ("1. Cut,2. Weld / 2. Weld,3. Paint", ["1. Cut-2. Weld", "2. Weld-3. Paint"]),
        (
            "Team A,Team B / Team C,Team D / Team D,Team E",
            ["Team A-Team B", "Team C-Team D", "Team D-Team E"],
        ),
        ("A, Room 2 / B, A", ["A-B", "A-Room 2"]),
        ("A,B 3 / B,C 4", PATH),
        ("id,u,v / 1,A,B / 2,B,C", PATH),
        ("Room 1.1,Hall / Hall,Room 11", ["Hall-Room 1.1", "Hall-Room 11"]),
        ("3 3 / 1 2 / 2 3 / 3 1", ["1-2", "1-3", "2-3"]),
        ("%%MatrixMarket matrix coordinate pattern symmetric / 3 3 2 / 2 1 / 3 2", ["1-2", "2-3"]),
        ("3 2 / 1 2 9 / 2 3 8", ["1-2", "2-3"]),
    ],
)
def test_is_read_in_silence(graph, text, expected):
    assert graph(text) == ([expected], [], [])


def test_a_line_of_counts_brings_the_nodes_that_have_no_edge():
    assert list(read_graph(["4 4 2", "1 2", "2 3"])) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2 3 / 2 3", "line 1: the third number could be a node or a weight"),
        ("1 2 / 2 l / 3 1", "line 2: 'l' is among numbers"),
        ("A,B / B,#N/A", "line 2: '#N/A' stands for a missing value"),
        ("Gewicht,von,nach / 5,1,2 / 7,2,3", "line 1: any of these columns could be the nodes"),
        ("0,1,0 / 1,0,1 / 0,1,0", "line 1: this is an adjacency matrix"),
    ],
)
def test_what_is_refused(graph, text, message):
    assert message in graph(text).errors[0]
