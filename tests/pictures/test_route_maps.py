import itertools
import random
from xml.etree import ElementTree

import networkx as nx
import pytest

import unriddle as u
from unriddle.pictures import RouteMap, picture_of


def located(places):
    graph = nx.cycle_graph(places)
    nx.set_node_attributes(graph, places, "pos")
    return graph


def shapes(picture, tag):
    return ElementTree.fromstring(picture.svg()).findall(f".//{{*}}{tag}")


def drawn_tour(graph):
    model = u.Model()
    u.hamiltonian_cycle(model, graph)
    return picture_of(u.solve(model).solution)


def test_any_route_is_drawn_to_scale_with_north_up_and_names_as_text():
    picture = drawn_tour(located({"<a>": (0, 0), "b&c": (4, 0), (0, 1): (0, 3, 9)}))
    a, b, c = ((float(x.get("cx")), float(x.get("cy"))) for x in shapes(picture, "circle")[:3])
    assert (a[0], a[1]) == (c[0], b[1])
    assert (b[0] - a[0]) / (a[1] - c[1]) == pytest.approx(4 / 3, abs=0.01) and b[0] > a[0]
    assert [x.text for x in shapes(picture, "text")][1:] == ["<a>", "b&c", "(0, 1)"]


@pytest.mark.parametrize("pos", [None, "12", (1,), ("east", 2), (float("nan"), 0), (10**400, 0)])
def test_a_graph_with_a_pos_that_is_no_place_is_drawn_as_any_other(pos):
    graph = located({"a": (0, 0), "b": (4, 0), "c": pos})
    assert drawn_tour(graph).svg() == drawn_tour(nx.cycle_graph("abc")).svg()


@pytest.mark.parametrize(
    "places", [[(5, 5)], [(5, 5)] * 3, [(0, 1), (0, 2)], [(0, 0), (1e-300, 0)]]
)
def test_a_map_may_have_no_width(places):
    graph = located(dict(enumerate(places)))
    assert len(shapes(RouteMap(graph, [*graph, 0]), "text")) == len(places)


def test_a_thousand_names_are_all_there_and_none_covers_another():
    rng = random.Random(1)
    graph = located({n: (rng.random(), rng.random()) for n in range(1000)})
    boxes = []
    for label in shapes(RouteMap(graph, [0, 1]), "text"):
        x, y, size = (float(label.get(key)) for key in ("x", "y", "font-size"))
        wide = 0.3 * size * len(label.text)
        boxes.append((x - wide, x + wide, y - 0.7 * size, y))
    assert len(boxes) == 1000
    pairs = itertools.combinations(sorted(boxes), 2)
    assert not any(b[0] < a[1] and a[2] < b[3] and b[2] < a[3] for a, b in pairs)


def test_with_no_coordinates_a_long_route_is_in_rows():
    picture = RouteMap(nx.empty_graph(100), range(100))
    assert picture.text().replace("\n", " ") == " → ".join(map(str, range(100)))
    assert max(map(len, picture.text().splitlines())) <= 80
    labels = shapes(picture, "text")
    assert [x.text for x in labels] == [*map(str, range(100))]
    assert len({(x.get("x"), x.get("y")) for x in labels}) == 100


def test_a_route_must_be_in_its_graph():
    with pytest.raises(u.ModelError, match="'z' is not a node"):
        RouteMap(nx.path_graph("ab"), "az")
