import itertools

import networkx as nx
import numpy as np
import pytest

import unriddle as u
from unriddle.fuzzing.generator import Case


@pytest.fixture
def office(m):
    desk, shift = m.int_array("desk", 2, 1, 3), m.enum_dict("shift", ["Ann", "Bo"], ["day", "off"])
    m.add(u.all_different(desk))
    m.add(shift["Ann"] != "off", desk[0] < 3, label="Ann's needs")
    m.prefer(desk[1] == 3)
    return m


GOOD = {"desk": [1, 2], "shift": {"Ann": "day", "Bo": "off"}}


def test_each_broken_rule_comes_with_its_label_and_text(office):
    values = {"desk": np.array([3, 3]), "shift": {"Ann": "off", "Bo": "off"}}
    assert [(each.label, each.text) for each in u.violations(office, values)] == [
        (None, "all_different([desk[0], desk[1]])"),
        ("Ann's needs", "shift['Ann'] != 'off'"),
        ("Ann's needs", "desk[0] < 3"),
    ]
    assert u.violations(office, GOOD) == u.violations(office, u.solve(office).solution) == []


def test_a_value_out_of_range_is_a_violation(office):
    (found,) = u.violations(office, GOOD | {"desk": [1, 7]})
    assert str(found) == "desk[1] is in 1..3, not 7"


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"desk": [1]}, "desk takes a list of 2"),
        ({"desk": [1, None]}, r"needs a value for desk\[1\]"),
        ({"desk": [1, 2.5]}, "not a whole number"),
        ({"dsek": [1, 2]}, "Did you mean 'desk'"),
        ({"shift": {"Ann": "day"}}, r"needs a value for shift\['Bo'\]"),
        ({"shift": {"Ann": "day", "Bo": "night"}}, "'night' is not a value"),
        ({"shift": {"Cy": "day"}}, "has no key 'Cy'"),
        ({"shift": ["day", "off"]}, "takes a dict"),
    ],
)
def test_values_that_do_not_fit_are_refused(office, change, advice):
    with pytest.raises(u.ModelError, match=advice):
        u.violations(office, GOOD | change)


def test_there_are_none_exactly_for_a_solution():
    for case in map(Case, range(120)):
        model = case.model
        if model.objective is None and not model.structures:
            for values in itertools.product(*(variable.domain for variable in model.variables)):
                found = u.violations(model, dict(zip(model.named, values, strict=True)))
                assert (found == []) == (values in case.expected)


@pytest.mark.parametrize(
    "declare",
    [
        u.hamiltonian_path,
        lambda m, graph: u.simple_path(m, graph, 0, 3),
        lambda m, graph: u.walk(m, graph, 4),
    ],
)
def test_only_a_true_route_passes(m, declare):
    declare(m, nx.Graph([(0, 1), (1, 2), (2, 3), (0, 2)]))
    routes = [solution["route"] for solution in u.solutions(m)]
    for length in range(6):
        for visits in map(list, itertools.product(range(4), repeat=length)):
            try:
                passes = not u.violations(m, {"route": visits})
            except u.ModelError:
                passes = False
            assert passes == (visits in routes), visits


def test_an_undefined_objective_is_a_violation(m):
    m.minimize(6 // m.int_var("x", 0, 3))
    assert [*map(str, u.violations(m, {"x": 0}))] == ["the objective 6 // x is defined"]


def test_paths_that_are_swapped_or_cross_do_not_pass(m):
    u.disjoint_paths(m, nx.complete_graph(5), [(0, 1), (2, 3)])
    assert not u.violations(m, {"route": [[0, 4, 1], [2, 3]]})
    for paths in [[0, 4, 1], [2, 4, 3]], [[2, 3], [0, 1]], [[1, 0], [2, 3]]:
        assert u.violations(m, {"route": paths})
