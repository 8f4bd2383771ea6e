"""`implies` and `if_then_else` on arrays and names, and grids where graphs go."""

import enum
import pickle

import networkx as nx
import numpy as np
import pytest

import unriddle as u
from unriddle.search.checkpoints.fingerprint import fingerprint

MASK = np.array([[True, False], [False, True]])


@pytest.mark.parametrize(
    "operands",
    [
        lambda a, x: (a, x[:2], 7),
        lambda a, x: (a[0], x[:2], x[1:]),
        lambda a, x: (MASK, x[0], x[1:]),
        lambda a, x: (a.reshape(2, 1), x, [4, 5, 6]),
        lambda a, x: ([a[1], True], (x[0], 3), np.arange(2)),
        lambda a, x: (True, 1, x),
    ],
)
def test_if_then_else_chooses_as_numpys_where_does(m, x, operands):
    a = m.bool_array("a", 2)
    chosen = u.if_then_else(*operands(a, x))
    for s in u.solutions(m):
        assert s[chosen] == np.where(*operands(np.array(s[a]), np.array(s[x]))).tolist()


@pytest.mark.parametrize(
    "operands",
    [
        lambda a: (a, a[::-1]),
        lambda a: (a[0], a),
        lambda a: (a.reshape(2, 1), a),
        lambda a: (MASK, a[1]),
        lambda a: ([a[0], False], (a[1], a[0])),
    ],
)
def test_implies_is_broadcast(m, operands):
    a = m.bool_array("a", 2)
    implied = u.implies(*operands(a))
    for s in u.solutions(m):
        assert s[implied] == np.less_equal(*operands(np.array(s[a]))).tolist()


def test_only_the_chosen_item_need_be_defined(m, x):
    m.add(u.if_then_else(x == 0, 2, 2 // x) == 2)
    assert u.count(m) == 8


def test_arrays_of_named_values_are_chosen_from(m):
    a, hats = m.bool_array("a", 2), m.enum_array("hats", 2, ["red", (1, 2)])
    worn, spare = u.if_then_else(a, hats, (1, 2)), u.if_then_else(a, "red", hats[0])
    for s in u.solutions(m):
        assert s[worn] == [hat if on else (1, 2) for on, hat in zip(s[a], s[hats], strict=True)]
        assert s[spare] == ["red" if on else s[hats][0] for on in s[a]]


Light = enum.Enum("Light", "RED AMBER GREEN")


@pytest.mark.parametrize("names", [["red", "amber", "green"], list(Light)])
def test_a_choice_between_plain_names_stands_for_a_name(m, names):
    red, amber, green = names
    m.enum_var("unrelated", ["other", green])
    a, light, lights = m.bool_array("a", 2), m.enum_var("l", names), m.enum_array("ls", 2, names)
    shown = u.if_then_else(a[0], red, u.if_then_else(a[1], amber, green))
    m.add(light == shown, u.if_then_else(a, green, red) == lights)
    assert u.count(m) == 8
    for s in u.solutions(m):
        first, second = s[a]
        assert s[light] == (red if first else amber if second else green)
        assert s[lights] == [green if on else red for on in s[a]]
        assert s[[shown == light, shown != amber, shown == shown]] == [1, s[light] != amber, 1]
        assert s[u.all_equal([light, shown])] and s[u.if_then_else(a[1], shown, light)] == s[light]


def test_a_variable_becomes_one_of_two_names():
    space = u.StateSpace()
    side = space.enum_var("side", ["near", "far"])
    space.start(side == "near")
    space.move("row", u.becomes(side, u.if_then_else(side == "near", "far", "near")))
    assert u.reachable(space) == {0: 1, 1: 1}


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda m, x: u.implies(x > 0, (x > 0)[:2]), r"shapes \(3,\) and \(2,\)"),
        (lambda m, x: np.max(m.enum_array("e", 2, ["a"])), "no order or arithmetic"),
        (lambda m, x: u.implies(x, True), "compare it"),
        (lambda m, x: u.implies(m.bool_dict("d", "ab"), True), r"list\(d.values\(\)\)"),
        (lambda m, x: u.implies(True, (each > 0 for each in x)), r"list\(\.\.\.\)"),
        (lambda m, x: u.if_then_else(x > 0, m.bool_dict("d", "abc"), 0), "values"),
        (lambda m, x: u.if_then_else(x, "a", "b"), "compare it"),
        (lambda m, x: u.if_then_else(x[0] > 0, "a", 1), "enum_var"),
        (lambda m, x: x[1] == u.if_then_else(x[0] > 0, "a", "b"), "enum_var"),
        (lambda m, x: u.if_then_else(x[0] > 0, "a", "b") == 1, "1 is not a value"),
        (lambda m, x: u.if_then_else(x[0] > 0, "a", "b") == "c", "'c' is not"),
        (lambda m, x: m.enum_var("e", ["a"]) == u.if_then_else(x[0] > 0, "a", "b"), "'b' is not"),
    ],
)
def test_mistakes_get_advice(m, x, mistake, advice):
    with pytest.raises(u.ModelError, match=advice):
        mistake(m, x)


@pytest.mark.parametrize(
    "state",
    [
        *(
            lambda m, graph, f=f: m.add(f(graph, m.bool_array("a", (2, 3))))
            for f in (u.connected, u.acyclic, u.tree)
        ),
        lambda m, graph: m.add(u.component_size(graph, (0, 0), m.bool_dict("a", graph)) == 3),
        lambda m, graph: m.add(u.component_sizes(graph, {(0, 0): 2}, m.bool_dict("a", graph))),
        *(u.simple_cycle, u.hamiltonian_cycle, u.hamiltonian_path),
        lambda m, graph: u.simple_path(m, graph, (0, 0), (1, 2)),
        lambda m, graph: u.walk(m, graph, 3),
        lambda m, graph: u.disjoint_paths(m, graph, [((0, 0), (1, 1))]),
        lambda m, graph: u.disjoint_paths(m, graph, [], cover=True),
    ],
)
def test_a_grid_stands_for_its_graph(state):
    models = u.Model(), u.Model()
    state(models[0], u.Grid.blank(2, 3))
    state(models[1], nx.grid_2d_graph(2, 3))
    assert u.count(models[0], solver="backtrack") == u.count(models[1], solver="backtrack")


def test_a_dictionary_remembers_its_grid_but_its_fingerprint_does_not():
    grid, prints = u.Grid.blank(1, 2), set()
    for keys in grid, list(grid), grid.graph():
        model = u.Model()
        lit = model.bool_dict("lit", keys)
        assert (
            lit.grid is model.enum_dict("e", keys, ["a"]).grid is (grid if keys is grid else None)
        )
        model.add(u.predicate(lambda a, lit=lit: a < len(lit), lit[0, 0]))
        prints.add(fingerprint(model, None))
        assert list(pickle.loads(pickle.dumps(lit))) == list(grid)
    assert len(prints) == 1
