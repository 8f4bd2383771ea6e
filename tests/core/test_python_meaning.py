"""Python that could be taken for something else means what it seems to, or is loud."""

import copy
import types

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from samples import TRIPLES, found

import unriddle as u


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, u.Model.copy])
def test_a_copy_is_added_to_apart(m, x, duplicate):
    twin = duplicate(m)
    twin.add(twin["x"][0] == 1)
    twin.bool_var("more")
    assert (u.count(m), u.count(twin)) == (27, 18)


def test_check_projects_on_a_generator(m, x):
    report = u.check(m, ["backtrack", "exhaustive"], over=(v for v in x[:2]))
    assert (report.verdict, report.count) == ("agree", 9)


@pytest.mark.parametrize("use", [u.all_different, u.all_equal, u.increasing, u.count_distinct])
@pytest.mark.parametrize(
    "rows",
    [
        lambda g: zip(g[0], g[1], strict=True),
        lambda g: [g[0], g[1]],
        lambda g: g.tolist(),
        lambda g: (iter(row) for row in g),
        lambda g: [g[0]],
        lambda g: [[g[0, 0]], [g[1]]],
    ],
)
def test_rows_are_neither_flattened_nor_compared_on_a_guess(m, use, rows):
    with pytest.raises(u.ModelError, match=r"For whole rows, write .* for row in rows for x in"):
        use(rows(m.bool_array("g", (2, 2))))


def test_the_refusal_of_pairs_names_what_compares_them(m):
    x, y = m.int_array("x", 2, 0, 1), m.int_array("y", 2, 0, 1)
    with pytest.raises(u.ModelError, match="all_different_rows"):
        u.all_different(zip(x, y, strict=True))
    m.add(u.all_different_rows(zip(x, y, strict=True)))
    assert u.count(m) == 12


@pytest.mark.parametrize(
    "items", [lambda x: x.reshape(1, 3), lambda x: [x[0], x[1:]], zip, lambda x: [[v] for v in x]]
)
def test_what_has_one_reading_is_flattened(m, x, items):
    m.add(u.all_different(items(x)), u.maximum([x[:2], x[2:]]) == 2)
    assert found(m) == [v for v in TRIPLES if len(set(v)) == 3]


def test_rows_are_in_dictionary_order_only_if_they_have_one_length(m, x):
    a, b, c = x
    m.add(u.lex_less([(a, b), (c, a)], [(c, b), (a, b)]))
    assert found(m) == [v for v in TRIPLES if [v[:2], (v[2], v[0])] < [(v[2], v[1]), v[:2]]]
    with pytest.raises(u.ModelError, match="rows of different lengths"):
        u.lex_leq([[a, b], [c]], [[a], [b, c]])


@pytest.mark.parametrize("solver", ["backtrack", "learn", "frontier", "cpsat"])
@pytest.mark.parametrize("values", [[0, 1], [-5, 10**9]])
def test_distinct_rows_may_mix_names_and_numbers(m, solver, values):
    pets, sizes = m.enum_array("pet", 3, ["cat", "dog"]), m.int_array("size", 3, values=values)
    m.add(u.all_different_rows([*zip(pets, sizes, strict=True), ("cat", values[0])]))
    assert u.count(m, solver=solver) == 3 * 2 * 1


@pytest.mark.parametrize("rows", [lambda x: x, lambda x: [x[:2], x], lambda x: x[0]])
def test_distinct_rows_must_be_rows_of_one_length(x, rows):
    with pytest.raises(u.ModelError, match="all_different_rows"):
        u.all_different_rows(rows(x))


@pytest.mark.parametrize(
    "use",
    [
        lambda x, pairs: u.minimum(pairs),
        lambda x, pairs: u.count_of(pairs, 1),
        lambda x, pairs: u.cardinality(pairs, {1: 1}),
        lambda x, pairs: u.one_of(x[0], pairs),
    ],
)
def test_whatever_else_compares_tuples_refuses_them(x, use):
    with pytest.raises(u.ModelError, match="tuples"):
        use(x, [(x[0], x[1]), (x[1], x[2])])


def test_the_keys_of_a_mapping_are_not_taken_for_its_items(x):
    with pytest.raises(u.ModelError, match=r"\.values\(\)"):
        u.all_different(types.MappingProxyType(dict(enumerate(x))))


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        (lambda x, f: u.one_of(x[0] + 4, f), lambda v: v[0] > 0),
        (lambda x, f: u.element(f, x[0])[1] == 8, lambda v: v[0] == 1),
        (lambda x, f: u.table(x[:2] + 5, f), lambda v: v[:2] == (0, 1)),
        (lambda x, f: u.all_of(x[:2] + 6 <= f), lambda v: False),
        (lambda x, f: u.maximum(f) == x[0] + 6, lambda v: v[0] == 2),
    ],
)
@pytest.mark.parametrize("columns", [[0, 1], ["a", "b"], None])
@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_a_data_frame_or_a_matrix_gives_its_values(m, x, rule, holds, columns):
    cells = [[5, 6], [7, 8]]
    m.add(rule(x, pd.DataFrame(cells, columns=columns) if columns else np.matrix(cells)))
    assert found(m) == list(filter(holds, TRIPLES))


def test_a_data_frame_keeps_large_integers_beside_floats(m):
    frame = pd.DataFrame({"large": [2**60 + 1], "float": [3.0]})
    assert list(m.int_var("v", values=frame).domain) == [3, 2**60 + 1]


def test_an_index_that_does_not_count_from_0_is_named(x):
    u.element(pd.Series([4, 5, 6]), x[0])
    with pytest.warns(UserWarning, match="counts from 0"):
        u.element(pd.Series([4, 5, 6], index=[1, 2, 3]), x[0])


@pytest.mark.parametrize(
    "make",
    [lambda items: (each for each in items), lambda items: map(lambda v: v, items), iter],  # noqa: C417
)
@pytest.mark.parametrize(
    ("items", "use"),
    [
        (lambda x: x, lambda m, items: u.all_different(items)),
        (lambda x: x > 0, lambda m, items: m.add(items)),
        (lambda x: x, lambda m, items: m.search(items)),
        (lambda x: x, lambda m, items: u.count(m, over=items)),
        (lambda x: x, lambda m, items: u.predicate(all, items)),
        (lambda x: [1, 2], lambda m, items: u.one_of(m["x"][0], items)),
        (lambda x: [(1, 2, 0)], lambda m, items: u.table(m["x"], items)),
        (lambda x: [0], lambda m, items: u.regular(m["x"], {(0, 1): 0}, 0, items)),
        (lambda x: [0], lambda m, items: u.walk(u.Model(), nx.path_graph(2), 2, starts=items)),
    ],
)
def test_an_iterator_that_was_used_up_is_named(m, x, make, items, use):
    iterator = make(items(x))
    use(m, iterator)
    with pytest.warns(UserWarning, match="an earlier use took its items"):
        use(m, iterator)


def test_a_new_generator_over_a_used_zip_is_named_and_an_empty_one_is_not(m, x):
    pairs = zip(x, x[::-1], strict=True)
    m.add(a <= b for a, b in pairs)
    with pytest.warns(UserWarning, match="an earlier use"):
        m.add(a != b for a, b in pairs)
    m.add((v > 0 for v in []), map(abs, []), u.all_different(v for v in x if False))


@pytest.mark.parametrize(
    ("values", "fault"),
    [([7, 7, 7], r"x\[0\] cannot be 7"), ([1, 2], "2 values for 3"), ([0, 0, 0], "breaks rising")],
)
def test_a_solution_made_by_hand_is_checked(m, x, values, fault):
    m.add(x[0] < x[1], label="rising")
    assert u.Solution(m, [0, 1, 2]) == {"x": [0, 1, 2]}
    with pytest.warns(UserWarning, match=fault):
        assert u.Solution(m, values).assignment == tuple(values)
    with pytest.raises(u.ModelError, match="takes a list"):
        u.Solution(m, {"x": values})
