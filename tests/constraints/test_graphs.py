"""The constraints on a chosen part of a graph, against brute force and networkx."""

import itertools
import pickle
import random

import networkx as nx
import pytest

import unriddle as u
from unriddle.solvers import registry

SOLVERS = [
    "backtrack", "learn", "cpsat", "sat", "gecode", "frontier", "python-constraint",
    "exhaustive",
]  # fmt: skip
#: Every graph of up to five nodes, but for renaming.
ATLAS = nx.graph_atlas_g()[:53]
ODD = [nx.Graph([(0, 0), (0, 1), (1, 2)]), nx.MultiGraph([(0, 1), (0, 1), (1, 2), (2, 2)])]


def size_of(part, node):
    return len(nx.node_connected_component(part, node)) if node in part else 0


def one_each(part):
    return all(len(piece & {0, 1}) == 1 for piece in nx.connected_components(part))


#: For each, the condition, and the same test of the chosen part with networkx.
RULES = {
    "connected": (u.connected, lambda part: not part or nx.is_connected(part)),
    "acyclic": (u.acyclic, lambda part: not part or nx.is_forest(part)),
    "tree": (u.tree, lambda part: bool(part) and nx.is_tree(part)),
    "component_size": (
        lambda graph, **chosen: u.component_size(graph, 0, **chosen) % 3 == 0,
        lambda part: size_of(part, 0) % 3 == 0,
    ),
    "component_sizes": (
        lambda graph, **chosen: u.component_sizes(graph, {1: 2, 0: 3}, **chosen),
        lambda part: (size_of(part, 1), size_of(part, 0)) == (2, 3),
    ),
    "one_each": (
        lambda graph, **chosen: u.component_sizes(graph, {1: 1, 0: 2}, **chosen, one_each=True),
        lambda part: (size_of(part, 1), size_of(part, 0)) == (1, 2) and one_each(part),
    ),
}
FEWEST_NODES = {"component_size": 1, "component_sizes": 2, "one_each": 2}
USES = {
    "required": (lambda rule, flag: rule & flag, lambda truth, flag: truth and flag),
    "negated": (lambda rule, flag: ~rule & flag, lambda truth, flag: not truth and flag),
    "implied": (lambda rule, flag: u.implies(flag, rule), lambda truth, flag: truth or not flag),
    "compared": (lambda rule, flag: rule == flag, lambda truth, flag: truth == flag),
}


def chosen_parts(graph, free):
    """Each assignment, with the part of the graph that it chooses; None if that is no graph."""
    nodes, edges = list(graph), list(graph.edges)
    counts = len(nodes) * ("nodes" in free), len(edges) * ("edges" in free)
    for values in itertools.product((0, 1), repeat=sum(counts)):
        part = graph.__class__()
        part.add_nodes_from(itertools.compress(nodes, values) if "nodes" in free else nodes)
        inside = [edge for edge in edges if edge[0] in part and edge[1] in part]
        taken = list(itertools.compress(edges, values[counts[0] :])) if "edges" in free else inside
        part.add_edges_from(taken)
        yield values, part if set(taken) <= set(inside) else None


def assert_agreement(graph, name, free, use, solver):
    (rule, plain), (used, plainly_used), model = RULES[name], USES[use], u.Model()
    keys = {"nodes": graph, "edges": graph.edges}
    chosen = {each: model.bool_dict(each, keys[each]) for each in free}
    model.add(used(rule(graph, **chosen), model.bool_var("flag")))
    expected = [
        (*values, flag)
        for values, part in chosen_parts(graph, free)
        for flag in (0, 1)
        if plainly_used(part is not None and plain(part), flag)
    ]
    found = sorted(solution.assignment for solution in u.solutions(model, solver=solver))
    assert found == expected, (name, free, use, list(graph), list(graph.edges))
    if registry.backend(solver).counts_without_listing:
        assert u.count(model, solver=solver) == len(expected)


def cases(name):
    graphs = [graph for graph in ATLAS + ODD if len(graph) >= FEWEST_NODES.get(name, 0)]
    every = itertools.product(graphs, [["nodes"], ["edges"], ["nodes", "edges"]], USES)
    return [(graph, free, use) for graph, free, use in every if len(free) == 1 or graph.size() < 5]


@pytest.mark.slow
@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("name", RULES)
def test_small_graphs_agree_with_networkx(name, solver, thorough):
    if reason := registry.backend(solver).unavailable():
        pytest.skip(reason)
    some = cases(name)
    if not thorough:
        some = random.Random(name + solver).sample(some, 60 if solver in SOLVERS[:2] else 6)
    for graph, free, use in some:
        assert_agreement(graph, name, free, use, solver)


@pytest.mark.parametrize("solver", ["backtrack", "learn", "frontier"])
def test_the_spanning_trees_of_a_grid(solver):
    model, grid = u.Model(), nx.grid_2d_graph(3, 4)
    model.add(u.tree(grid, edges=model.bool_dict("used", grid.edges)))
    assert u.count(model, solver=solver) == 2415  # OEIS A006238


def test_an_array_serves_for_nodes_and_an_edge_may_be_either_way_round(m):
    lit, used = m.bool_array("lit", (1, 3)), m.bool_array("used", 2)
    edges = {((0, 1), (0, 0)): used[0], ((0, 1), (0, 2)): used[1]}
    m.add(u.tree(nx.grid_2d_graph(1, 3), lit, edges))
    assert u.count(m) == u.count(pickle.loads(pickle.dumps(m))) == 6


def test_plain_values_may_stand_for_conditions():
    def holds(condition):
        return bool(u.evaluator(condition, [])([]))

    path = nx.path_graph(3)
    assert holds(u.connected(path, [True, True, False]))
    assert not holds(u.connected(path, [True, False, True]))
    assert not holds(u.acyclic(path, [True, False, True], {(0, 1): True, (1, 2): False}))


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda x: u.connected([(0, 1)]), "networkx graph or a grid"),
        (lambda x: u.tree(nx.DiGraph([(0, 1)])), "to_undirected"),
        (lambda x: u.acyclic(nx.path_graph(4), x == 1), "no condition for the node 3"),
        (lambda x: u.connected(nx.path_graph(3), x), "is a number"),
        (lambda x: u.connected(nx.path_graph(3), {0, 1}), "a dict or an array"),
        (lambda x: u.connected(nx.path_graph(3), edges={(0, 1): True}), r"the edge \(1, 2\)"),
        (
            lambda x: u.connected(nx.path_graph(2), edges={(0, 1): x[0] == 1, (1, 0): x[1] == 1}),
            "two conditions",
        ),
        (lambda x: u.component_size(nx.path_graph(3), 7), "7, which is no node"),
        (lambda x: u.component_sizes(nx.path_graph(2), x), "2, which is no node"),
    ],
)
def test_a_slip_is_named(x, call, advice):
    with pytest.raises(u.ModelError, match=advice):
        call(x)


def test_a_condition_for_what_is_not_in_the_graph_is_not_ignored_in_silence():
    with pytest.warns(UserWarning, match=r"ignores \(0, 2\)"):
        u.connected(nx.path_graph(2), edges={(0, 1): True, (0, 2): True})
