"""`frontier` on graphs too large for the fuzzer, against published tables and other methods."""

import itertools
import random
import time
from fractions import Fraction

import networkx as nx
import pytest

import unriddle as u
from unriddle.models.grid_paths import grid_paths
from unriddle.solvers.frontier.budget import Budget


def cycles(graph):
    model = u.Model()
    u.simple_cycle(model, graph)
    return model


def spanning_trees(graph):
    model = u.Model()
    model.add(u.tree(graph, edges=model.bool_dict("used", graph.edges)))
    return model


def grid(n):
    return nx.grid_2d_graph(n, n)


def shuffled(graph, seed):
    rng, other = random.Random(seed), graph.__class__()
    other.add_nodes_from(rng.sample(list(graph), len(graph)))
    other.add_edges_from(rng.sample(list(graph.edges), graph.size()))
    return other


def by_kirchhoff(graph):
    """A minor of the Laplacian, by exact elimination."""
    nodes = list(graph)[1:]
    rows = [
        [Fraction(graph.degree(a) if a == b else -graph.has_edge(a, b)) for b in nodes]
        for a in nodes
    ]
    determinant = 1
    for at, pivot in enumerate(rows):
        determinant *= pivot[at]
        for row in rows[at + 1 :]:
            row[:] = [x - y * row[at] / pivot[at] for x, y in zip(row, pivot, strict=True)]
    return determinant


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "expected"),
    [
        (lambda: grid_paths(1), 1),
        (lambda: grid_paths(4), 184),
        (lambda: grid_paths(10), 41044208702632496804),
        (lambda: cycles(grid(4)), 213),
        (lambda: cycles(shuffled(grid(10), 0)), 27359264067916806101),
        (lambda: spanning_trees(grid(4)), 100352),
        (lambda: spanning_trees(grid(8)), 126231322912498539682594816),
        (lambda: spanning_trees(nx.complete_graph(9)), 9**7),
    ],
)
def test_published_counts(model, expected):
    assert u.count(model()) == expected


def test_the_largest_published_counts(thorough):
    if not thorough:
        pytest.skip("it takes several seconds: set UNRIDDLE_THOROUGH=1")
    assert u.count(grid_paths(12)) == 182413291514248049241470885236
    assert u.count(spanning_trees(grid(10))) == 5694319004079097795957215725765328371712000


def test_connected_sets_of_cells(m):
    m.add(u.connected(grid(6), m.bool_array("shaded", (6, 6))))
    assert u.count(m, solver="frontier") == 1 + 1732082741  # OEIS A059525, and the empty set


@pytest.mark.parametrize("seed", range(4))
def test_spanning_trees_agree_with_kirchhoff(seed):
    graph = shuffled(nx.random_regular_graph(3, 24, seed), seed)
    assert u.count(spanning_trees(graph), solver="frontier") == by_kirchhoff(graph)


@pytest.mark.parametrize("seed", range(16))
def test_routes_agree_with_networkx(seed):
    graph = nx.gnp_random_graph(9, 0.4, seed, directed=seed % 2)
    graph.add_edge(3, 3)
    assert u.count(cycles(graph), solver="frontier") == len(list(nx.simple_cycles(graph)))
    one, other = (list(nx.all_simple_paths(graph, *ends)) for ends in [(0, 1), (2, 3)])
    path, paths = u.Model(), u.Model()
    path.add(u.simple_path(path, graph, 0, 1).cost() % 2 == 0)
    assert u.count(path, solver="frontier") == sum(len(nodes) % 2 for nodes in one)
    u.disjoint_paths(paths, graph, [(0, 1), (2, 3)])
    apart = sum(set(a).isdisjoint(b) for a, b in itertools.product(one, other))
    assert u.count(paths, solver="frontier") == apart


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_disjoint_paths_with_any_ends(seed):
    rng, graph = random.Random(seed), nx.gnp_random_graph(7, 0.6, seed, directed=seed % 2)
    ends = rng.sample(range(7), 6) if seed % 5 else rng.choices(range(7), k=6)
    pairs, cover = [(ends[0], ends[seed % 3 > 0]), ends[2:4], ends[4:]], seed % 4 == 0
    ways = [[[a]] if a == b else list(nx.all_simple_paths(graph, a, b)) for a, b in pairs]
    expected = [
        list(paths)
        for paths in itertools.product(*ways)
        if len(nodes := [*itertools.chain(*paths)]) == len(set(nodes)) >= 7 * cover
    ]
    paths = u.disjoint_paths(model := u.Model(), graph, pairs, cover=cover)
    assert sorted(each[paths] for each in u.solutions(model, solver="frontier")) == sorted(expected)


def test_disjoint_paths_count_the_same_with_their_marks_and_without(m):
    paths = u.disjoint_paths(m, grid(6), [((0, c), (5, c + 1)) for c in (0, 2, 4)])
    marked = m.restricted(paths[0].includes((2, 2)) | ~paths[0].includes((2, 2)))
    assert u.count(m, solver="frontier") == u.count(marked, solver="frontier") > 1000


def test_two_graph_constraints_and_a_negation_combine(m):
    """Each way to cut a 3×4 board in two pieces, of which the first is no tree."""
    graph = nx.grid_2d_graph(3, 4)
    first = m.bool_array("first", (3, 4))
    m.add(u.connected(graph, first), u.connected(graph, ~first), ~u.acyclic(graph, first))
    expected = 0
    for bits in itertools.product((0, 1), repeat=12):
        part = graph.subgraph(itertools.compress(graph, bits))
        rest = graph.subgraph(set(graph) - set(part))
        if part and nx.is_connected(part) and not nx.is_forest(part):
            expected += not rest or nx.is_connected(rest)
    assert u.count(m, solver="frontier") == expected


def test_the_best_tours_are_counted_by_their_edges(m):
    """The cheapest go straight down the first column, whose edges are free."""
    graph = grid(4)
    for a, b in graph.edges:
        graph.edges[a, b]["weight"] = int(a[1] + b[1] > 0)
    m.minimize(u.hamiltonian_cycle(m, graph).cost())
    tours = [nodes for nodes in nx.simple_cycles(graph) if len(nodes) == 16]
    costs = [nx.path_weight(graph, nodes + nodes[:1], "weight") for nodes in tours]
    assert u.count(m, solver="frontier") == costs.count(min(costs))


def test_draws_are_uniform():
    drawn = [tuple(each["path"]) for each in u.sample(grid_paths(3), 2400, 1, solver="frontier")]
    assert len(set(drawn)) == 12
    assert all(150 < drawn.count(path) < 250 for path in set(drawn))


def test_a_path_is_drawn_from_far_too_many_to_list():
    (drawn,) = u.sample(grid_paths(9), seed=1)
    assert nx.is_simple_path(grid(9), drawn["path"])
    assert (drawn["path"][0], drawn["path"][-1]) == ((0, 0), (8, 8))


@pytest.mark.slow
@pytest.mark.parametrize(
    "limit", [{"solver": "frontier:memory=20"}, {"solver": "frontier", "time_limit": 2}]
)
def test_too_wide_a_graph_stops_and_says_how_wide(limit):
    with pytest.raises(u.LimitReached, match=r"grew to [\d,]+ states"):
        u.count(cycles(nx.complete_graph(24)), **limit)


@pytest.mark.slow
def test_a_stop_in_a_slow_step_still_says_how_wide(monkeypatch):
    def stall(budget, width=0, wanted=0):
        budget.widest = 7
        time.sleep(30)

    monkeypatch.setattr(Budget, "poll", stall)
    with pytest.raises(u.LimitReached, match="grew to 7 states"):
        u.count(cycles(nx.complete_graph(5)), solver="frontier", time_limit=1)
