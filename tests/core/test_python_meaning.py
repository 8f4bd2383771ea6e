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


@pytest.mark.parametrize(
    ("constraint", "expected"), [(u.all_different, 24), (u.all_equal, 4), (u.increasing, 35)]
)
@pytest.mark.parametrize("collect", [list, tuple, iter])
def test_tuples_are_flattened_aloud_and_lists_in_silence(m, constraint, expected, collect):
    a, b = m.int_array("a", 2, 0, 3), m.int_array("b", 2, 0, 3)
    with pytest.warns(UserWarning, match="takes these tuples apart") as caught:
        m.add(constraint(collect(zip(a, b, strict=True))))
    assert caught[0].filename == __file__
    m.add(constraint([[a[0], b[0]], [a[1], b[1]]]))
    assert u.count(m) == expected


@pytest.mark.parametrize(
    "use",
    [
        lambda x, pairs: u.minimum(pairs),
        lambda x, pairs: u.count_of(pairs, 1),
        lambda x, pairs: u.cardinality(pairs, {1: 1}),
        lambda x, pairs: u.one_of(x[0], pairs),
    ],
)
def test_whatever_else_compares_tuples_warns(x, use):
    with pytest.warns(UserWarning, match="tuples"):
        use(x, [(x[0], x[1]), (x[1], x[2])])


def test_the_keys_of_a_mapping_are_not_taken_in_silence(x):
    with pytest.warns(UserWarning, match=r"\.values\(\)"):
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
