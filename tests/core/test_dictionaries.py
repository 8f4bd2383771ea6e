import copy
import pickle
from pathlib import Path

import networkx as nx
import pytest

import unriddle as u


def test_it_reads_like_a_dict(m):
    age = m.int_dict("age", ["Ann", ("Bo", 2)], values=[7, 9])
    m.add(age["Ann"] < age["Bo", 2])
    solution = u.solve(m).solution
    assert solution[age] == solution["age"] == {"Ann": 7, ("Bo", 2): 9}
    assert (list(age), len(age), "Ann" in age, "Cy" in age) == (["Ann", ("Bo", 2)], 2, True, False)
    assert repr(age["Ann"]) == "age['Ann']"
    for clone in copy.deepcopy(m), pickle.loads(pickle.dumps(m)):
        assert u.solve(clone).solution == solution


def test_only_an_undirected_edge_is_found_both_ways_round(m):
    both, one = (
        m.bool_dict("a", nx.Graph([(1, 2)]).edges),
        m.bool_dict("b", nx.DiGraph([(1, 2)]).edges),
    )
    assert both[2, 1] is both[1, 2]
    assert (list(both), (2, 1) in one) == ([(1, 2)], False)


def test_it_is_projected_and_compared_by_key(m):
    lit = m.bool_dict("lit", "ab")
    m.bool_dict("empty", [])
    m.int_var("spare", 0, 4)
    m.add(lit["a"])
    assert (u.count(m, over=lit), u.count(m, over="lit"), u.count(m, over=lit["a"])) == (2, 2, 1)
    assert "lit['b']" in u.unique(m, over=lit).differences
    assert "lit['a']" not in u.unique(m, over=lit).differences


def test_in_json_it_is_a_list_of_pairs(cli):
    Path("mine.py").write_text(
        "from unriddle import Model\nmodel = Model()\nmodel.int_dict('d', [(0, 1), 'x', 5], 3, 3)\n"
    )
    (record,) = cli("solve", "mine.py", "--json").records
    assert record["solutions"] == [{"d": [[[0, 1], 3], ["x", 3], [5, 3]]}]


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda m: m.bool_dict("d", "aba"), "'a' twice"),
        (lambda m: m.bool_dict("d", [[1, 2]]), "cannot be a key"),
        (lambda m: m.bool_dict("d", "ab") != 1, r"for x in d\.values"),
        (lambda m: m.add(m.bool_dict("d", "ab")), r"sum\(xs\.values"),
        (lambda m: m.bool_dict("d", 5), "are a collection"),
        (lambda m: m.int_dict("d", "ab", 3), "both bounds"),
        (lambda m: m.bool_dict("d", "ab")["c"], "no key 'c'"),
        (lambda m: m.bool_dict("d", range(2))[m.bool_var("x")], "cannot be unknown"),
        (lambda m: u.all_different(m.int_dict("d", range(2), 0, 1)), r"pass its \.values"),
    ],
)
def test_a_slip_is_named(m, call, advice):
    with pytest.raises(u.ModelError, match=advice):
        call(m)
