"""Python that could be taken for something else means what it seems to, or is loud."""

import contextlib
import copy
import itertools
import os
import sqlite3
import subprocess
import sys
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


def test_an_index_that_does_not_count_from_0_is_refused(x):
    u.element(pd.Series([4, 5, 6]), x[0])
    with pytest.raises(u.ModelError, match="counts from 0"):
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
def test_an_iterator_that_was_used_up_is_refused(m, x, make, items, use):
    iterator = make(items(x))
    use(m, iterator)
    with pytest.raises(u.ModelError, match="an earlier use took its items"):
        use(m, iterator)


def test_a_new_generator_over_a_used_zip_is_refused_and_an_empty_one_is_not(m, x):
    pairs = zip(x, x[::-1], strict=True)
    m.add(a <= b for a, b in pairs)
    with pytest.raises(u.ModelError, match="an earlier use"):
        m.add(a != b for a, b in pairs)
    m.add((v > 0 for v in []), map(abs, []), u.all_different(v for v in x if False))


@pytest.mark.parametrize(
    ("values", "fault"),
    [([7, 7, 7], r"x\[0\] cannot be 7"), ([1, 2], "2 values for 3"), ([0, 0, 0], "breaks rising")],
)
def test_a_solution_made_by_hand_is_checked(m, x, values, fault):
    m.add(x[0] < x[1], label="rising")
    assert u.Solution(m, [0, 1, 2]) == {"x": [0, 1, 2]}
    with pytest.raises(u.ModelError, match=fault):
        u.Solution(m, values)
    with pytest.raises(u.ModelError, match="takes a list"):
        u.Solution(m, {"x": values})


@pytest.mark.parametrize("make", [zip, enumerate, iter, lambda xs: zip(v for v in xs)])
def test_an_iterator_that_python_itself_used_up_is_refused(m, x, make):
    items = make(x)
    assert len(list(items)) == 3
    with pytest.raises(u.ModelError, match="an earlier use"):
        m.add(x[0] > 0 for _ in items)


def test_an_iterator_that_still_has_items_may_be_used_again(m, x):
    values = itertools.cycle([2, 1])
    for variable in x:
        m.add(variable == value for value in itertools.islice(values, 1))
    assert found(m) == [(2, 1, 2)]


def test_a_cursor_may_be_used_again_for_a_query_with_no_rows(m, x):
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        cursor = database.cursor()
        for at in range(3):
            m.add(x[at] != value for (value,) in cursor.execute("select 1 where ? = 0", [at]))
    assert u.count(m) == 2 * 3 * 3


FROM_SETS = """
import networkx as nx
from unriddle import *

class Guest:
    def __init__(self, name):
        self.name = name

    def __hash__(self):
        return hash(self.name)

names, model = {"Ann", "Bo", "Cy", "Di"}, Model()
seat = model.int_dict("seat", names, 0, 3)
met = model.bool_dict("met", {frozenset([a, b]) for a in names for b in names if a < b})
pet = model.enum_dict("pet", {(name, 1) for name in ["Ann", "Bo"]}, {"cat", "dog"})
drink = model.bool_dict("drink", set(map(Guest, names)))
model.add(each == (len(guest.name) > 2) for guest, each in drink.items())
model.add(all_different(seat.values()), sum(met.values()) == 1)
model.add(regular(pet.values(), {("s", "cat"): "t", ("t", "dog"): "u"}, "s", {"t", "u", "s"}))
walk(model, nx.path_graph(sorted(names)), 1, starts={"Bo", "Di"})
prove(model, "proof")
print(open("proof").read(), [each.assignment for each in sample(model, 3, seed=1)])
"""


@pytest.mark.slow
def test_a_model_built_from_sets_of_text_is_the_same_in_every_run():
    command = [sys.executable, "-c", FROM_SETS]
    runs = (os.environ | {"PYTHONHASHSEED": seed} for seed in "123")
    assert len({subprocess.check_output(command, env=each) for each in runs}) == 1
