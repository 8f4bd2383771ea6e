"""The shortest tour, against brute force."""

import itertools
import math
import random
from pathlib import Path

import networkx as nx
import pytest

import unriddle as u
from unriddle.models.travelling_salesman import VILLAGES, travelling_salesman
from unriddle.pictures import picture_of


def length(tour, distance):
    return sum(distance(a, b) for a, b in itertools.pairwise([*tour, tour[0]]) if a != b)


def check_is_shortest(model, names, distance):
    result = u.solve(model)
    tour = result.solution["tour"]
    shortest = min(length(order, distance) for order in itertools.permutations(names))
    assert (result.objective, length(tour, distance)) == (shortest, shortest)
    assert sorted(tour) == sorted(names)
    picture = picture_of(result.solution)
    assert picture.text() == " → ".join(map(str, [*tour, tour[0]]))
    assert all(f">{name}</text>" in picture.svg() for name in names)


@pytest.mark.parametrize("size", [1, 2, 3, 6])
def test_a_tour_of_places(size):
    places = dict([*VILLAGES.items()][:size])
    model = travelling_salesman(places)
    check_is_shortest(model, places, lambda a, b: round(math.dist(places[a], places[b])))


def test_a_tour_of_one_way_roads_from_a_file():
    rng = random.Random(1)
    rows = [[rng.randrange(50) for _ in range(5)] for _ in range(5)]
    Path("five.atsp").write_text(
        "TYPE: ATSP\nDIMENSION: 5\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\n"
        "EDGE_WEIGHT_SECTION\n" + "".join(f"{x}\n" for row in rows for x in row)
    )
    model = u.load("travelling-salesman", "five.atsp")
    check_is_shortest(model, range(1, 6), lambda a, b: rows[a - 1][b - 1])


def test_a_tour_of_a_graph():
    graph = nx.complete_graph(5)
    nx.set_edge_attributes(graph, {(a, b): (a * b + b) % 7 for a, b in graph.edges}, "weight")
    check_is_shortest(travelling_salesman(graph), graph, lambda a, b: graph[a][b]["weight"])


@pytest.mark.parametrize(
    ("cities", "message"),
    [
        ({}, "there are no cities"),
        ([(0, 0), (3, 4)], "a dict with two numbers for each city"),
        ({"a": (0, math.nan)}, "a dict with two numbers for each city"),
        (nx.complete_graph(3), "give each edge of the graph a 'weight'"),
        (dict.fromkeys(range(2001), (0, 0)), "the limit is 2,000"),
        (nx.empty_graph(2001), "the limit is 2,000"),
    ],
)
def test_what_is_refused(cities, message):
    with pytest.raises(u.ModelError, match=message):
        travelling_salesman(cities)
