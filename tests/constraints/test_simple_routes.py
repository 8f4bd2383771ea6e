"""Cycles and paths that may leave nodes out, and what can be asked of any route."""

import itertools
import random

import networkx as nx
import pytest
from test_graphs import ATLAS, SOLVERS

import unriddle as u
from unriddle.solvers import registry


def weighted(graph):
    graph, rng = graph.copy(), random.Random(graph.size())
    nx.set_edge_attributes(graph, {edge: rng.randint(-2, 9) for edge in graph.edges}, "weight")
    return graph


def directed(seed):
    rng = random.Random(seed)
    graph = nx.gnp_random_graph(rng.randint(1, 5), 0.5, seed, directed=True)
    graph.add_edges_from([(0, 0)] * (seed % 4 == 0))
    return graph


GRAPHS = [*map(weighted, [*ATLAS[1:], nx.Graph([(0, 1), (1, 1)]), *map(directed, range(24))])]


def as_listed(cycle, graph):
    """From its least node; and if it may run either way, towards the lesser neighbour."""
    turned = cycle[cycle.index(min(cycle)) :] + cycle[: cycle.index(min(cycle))]
    return turned if graph.is_directed() else min(turned, turned[:1] + turned[:0:-1])


def paths(graph, start, end):
    return [[start]] if start == end else list(nx.all_simple_paths(graph, start, end))


def cycle_in(model, graph, rng):
    return u.simple_cycle(model, graph), [as_listed(c, graph) for c in nx.simple_cycles(graph)]


def path_in(model, graph, rng):
    ends = rng.choices(list(graph), k=2)
    return u.simple_path(model, graph, *ends), paths(graph, *ends)


def open_path_in(model, graph, rng):
    ends = rng.choice([(None, None), (rng.choice(list(graph)), None), (None, len(graph) - 1)])
    pairs = itertools.product(*(graph if end is None else [end] for end in ends))
    return u.simple_path(model, graph, *ends), [x for pair in pairs for x in paths(graph, *pair)]


def two_paths_in(model, graph, rng):
    pairs, cover = [rng.choices(list(graph), k=2) for _ in "ab"], rng.random() < 0.3
    if len(graph) > 3:
        pairs = [(nodes := rng.sample(list(graph), 4))[:2], rng.choice([nodes[2:], nodes[2:3] * 2])]
    both = itertools.product(*(paths(graph, *pair) for pair in pairs))
    apart = [[a, b] for a, b in both if not set(a) & set(b)]
    expected = [[a, b] for a, b in apart if not cover or len(a + b) == len(graph)]
    return u.disjoint_paths(model, graph, pairs, cover=cover), expected


@pytest.mark.slow
@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("route_in", [cycle_in, path_in, open_path_in, two_paths_in])
def test_small_graphs_agree_with_networkx(route_in, solver, thorough):
    if reason := registry.backend(solver).unavailable():
        pytest.skip(reason)
    rng, few = random.Random(solver), [graph for graph in GRAPHS if graph.size() < 7]
    for graph in GRAPHS if thorough or solver in SOLVERS[:2] else rng.sample(few, 8):
        route, expected = route_in(model := u.Model(), graph, rng)
        found = [solution[route] for solution in u.solutions(model, solver=solver)]
        assert sorted(found) == sorted(expected), graph.edges
        assert u.count(model, solver=solver) == len(expected)


ROUTES = {
    "simple_cycle": u.simple_cycle,
    "simple_path": lambda model, graph: u.simple_path(model, graph, 0, len(graph) - 1),
    "open_path": u.simple_path,
    "open_start": lambda model, graph: u.simple_path(model, graph, end=0),
    "open_end": lambda model, graph: u.simple_path(model, graph, start=0),
    "disjoint_paths": lambda model, graph: u.disjoint_paths(model, graph, [(1, 1), (2, 0)])[1],
    "hamiltonian_cycle": u.hamiltonian_cycle,
    "hamiltonian_path": u.hamiltonian_path,
    "walk": lambda model, graph: u.walk(model, graph, len(graph), start=0),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", ROUTES)
def test_what_is_asked_of_a_route_agrees_with_its_list_of_nodes(kind):
    asked = 0
    for graph in [each for each in GRAPHS[::3] if len(each) > 2 or "disjoint" not in kind]:
        route = ROUTES[kind](model := u.Model(), graph)
        places = list(itertools.product(range(-len(graph), len(graph)), graph))
        pairs = list(itertools.product(graph, graph))
        questions = [
            route.cost(),
            route.cost(None),
            *map(route.includes, graph),
            *itertools.starmap(route.uses, pairs),
            *itertools.starmap(route.at, places),
        ]
        for solution in itertools.islice(u.solutions(model, solver="backtrack"), 3):
            nodes, asked = solution[route], asked + 1
            steps = list(itertools.pairwise(nodes + nodes[: "cycle" in kind]))
            used = steps + [step[::-1] for step in steps if not graph.is_directed()]
            assert solution[questions] == [
                sum(graph.edges[step]["weight"] for step in steps),
                len(steps),
                *(node in nodes for node in graph),
                *(pair in used for pair in pairs),
                *(-len(nodes) <= i < len(nodes) and nodes[i] == node for i, node in places),
            ]
            if kind != "disjoint_paths":
                assert tuple(route.values_for(nodes)) == solution.assignment
    assert asked > 10


PAW = nx.Graph([(0, 1), (1, 2), (2, 0), (2, 3), (3, 0)])


@pytest.mark.slow
@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("kind", ROUTES)
def test_a_position_may_be_a_variable(kind, solver):
    if reason := registry.backend(solver).unavailable():
        pytest.skip(reason)
    graph = nx.complete_graph(3) if solver == "exhaustive" or kind == "walk" else PAW
    route = ROUTES[kind](model := u.Model(), graph)
    routes = [s[route] for s in u.solutions(model, solver="backtrack")]
    i, there, other = model.int_var("i", -1, 4), model.bool_var("there"), model.bool_var("other")
    model.add(there == route.at(i, 2), other == (route.at(i) != 2))
    found = [(s[route], s[i], s[there], s[other]) for s in u.solutions(model, solver=solver)]
    assert sorted(found) == sorted(
        (nodes, k, is_on and nodes[k] == 2, is_on and nodes[k] != 2)
        for nodes in routes
        for k in range(-1, 5)
        for is_on in [0 <= k < len(nodes)]
    )


@pytest.mark.parametrize("nodes", [["c", "a", "b"], [(0, 1), (5, 5), "x"], [7, -2, 4]])
def test_the_node_at_a_position_is_a_term(m, nodes):
    m.enum_var("earlier", ["b"])
    route, i = u.simple_path(m, nx.path_graph(nodes), nodes[1]), m.int_var("i", 0, 2)
    x = m.int_var("x", values=nodes) if nodes[0] == 7 else m.enum_var("x", nodes[::-1])
    m.add(route.at(i, x))
    found = list(u.solutions(m))
    assert len(found) == 5
    for s in found:
        assert s[x] == s[route][s[i]] == s[route.at(i)]
        assert s[route.at(-1)] == s[route][-1]
        assert s[route.at(i) == route.at(0)] == (s[i] == 0)


@pytest.mark.parametrize("graph", [nx.star_graph(3), nx.DiGraph([(0, 1), (1, 2), (3, 1)])])
def test_proofs_about_open_paths_verify(m, graph):
    route, i = u.simple_path(m, graph), m.int_var("i", 3, 5)
    m.add(route.at(i) >= 0)
    assert u.prove(m, "proof").claim == "unsatisfiable"
    assert u.verify(m, "proof")


@pytest.mark.parametrize("start", [None, (1, 1)])
def test_open_paths_are_counted_up_to_symmetry(m, start):
    grid = u.Grid.blank(3, 3)
    route = u.simple_path(m, grid, start)
    m.add(route.cost() <= 3)
    m.symmetry(route, places=u.turns_and_flips(3))
    found = [
        path
        for a in ([start] if start else grid)
        for b in grid
        for path in paths(grid.graph(), a, b)
    ]

    def images(path):
        for _ in range(4):
            yield from (path := [(c, 2 - r) for r, c in path], [(c, r) for r, c in path])

    classes = {tuple(min(images(path))) for path in found if len(path) <= 4}
    assert u.count(m, up_to_symmetry=True) == len(classes)


@pytest.mark.parametrize("solver", ["backtrack", "learn", "cpsat"])
@pytest.mark.parametrize("tour_of", [u.hamiltonian_cycle, u.simple_cycle])
def test_the_shortest_tour(tour_of, solver):
    cities, model = weighted(nx.complete_graph(7)), u.Model()
    tour = tour_of(model, cities)
    model.add(map(tour.includes, cities))
    model.minimize(tour.cost())
    tours = ([0, *order, 0] for order in itertools.permutations(range(1, 7)))
    best = min(nx.path_weight(cities, each, "weight") for each in tours)
    assert u.solve(model, solver=solver).objective == best


@pytest.mark.slow
@pytest.mark.parametrize("solver", ["backtrack", "learn"])
def test_published_counts_on_a_grid(solver):
    u.simple_cycle(cycles := u.Model(), nx.grid_2d_graph(5, 5))
    u.simple_path(corner_to_corner := u.Model(), nx.grid_2d_graph(5, 5), (0, 0), (4, 4))
    assert (u.count(cycles, solver=solver), u.count(corner_to_corner, solver=solver)) == (
        9349,
        8512,
    )


def test_explain_names_the_pairs_that_cross(m):
    pairs = [((0, 0), (2, 2)), ((0, 2), (2, 0)), ((0, 3), (2, 3))]
    u.disjoint_paths(m, nx.grid_2d_graph(3, 4), pairs, labels="abc")
    assert u.explain(m).repairs == [["a"], ["b"]]


def test_several_paths_have_one_name_and_are_projected_together(m):
    both = u.disjoint_paths(m, nx.cycle_graph(6), [(0, 1), (3, 4)], name="wires")
    m.bool_var("spare")
    assert u.solve(m).solution["wires"] == [[0, 1], [3, 4]]
    assert m["wires"].values_for([[0, 1], [3, 4]]) == list(u.solve(m).solution.assignment[:-1])
    assert u.count(m, over=both) == u.count(m, over="wires") == 1
    with pytest.raises(u.ModelError, match="name 'wires' for them all"):
        u.count(m, over=both[0])


@pytest.mark.parametrize(
    ("edges", "advice"),
    [
        (nx.Graph([(0, 1, {"weight": 2}), (1, 2, {})]), r"\(1, 2\) has no 'weight'"),
        (nx.Graph([(0, 1, {"weight": 2.5})]), "scale fractions up"),
        (nx.MultiGraph([(0, 1, {"weight": 2})]), "parallel edges"),
    ],
)
def test_a_cost_is_never_guessed(m, edges, advice):
    with pytest.raises(u.ModelError, match=advice):
        u.simple_path(m, edges, 0, 1).cost()


def test_a_graph_with_no_weights_costs_its_steps(m):
    route = u.simple_path(m, nx.path_graph(4), 0, 3)
    assert u.solve(m).solution[route.cost()] == 3
    with pytest.raises(u.ModelError, match="has no 'length'"):
        route.cost("length")
