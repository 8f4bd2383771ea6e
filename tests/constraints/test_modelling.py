"""The constraints of rosters, schedules and packings, at sizes where they are decomposed anew."""

import itertools
import math

import pytest

import unriddle as u
from unriddle.fuzzing import meanings
from unriddle.solvers import registry


@pytest.fixture(params=["backtrack", "learn:checking=true", "cpsat", "gecode", "sat"])
def solver(request):
    if reason := registry.backend(request.param).unavailable():
        pytest.skip(reason)
    return request.param


def by_brute_force(model, holds):
    return sum(holds(*each) for each in itertools.product(*(v.domain for v in model.variables)))


def test_value_precedence_leaves_a_solution_for_each_partition(m, solver):
    tables = m.enum_array("table", 6, list("abcdef"))
    m.add(u.value_precedence(tables, list("abcdef")))
    assert u.count(m, solver=solver) == 203  # The sixth Bell number.
    m.add(u.count_distinct(tables) == 3)
    assert u.count(m, solver=solver) == 90  # Stirling's number of the second kind.


@pytest.mark.parametrize("values", [range(4), [0, 10**3, 10**6, 10**8]])
def test_ignored_values_may_repeat(m, solver, values):
    xs = m.int_array("x", 4, values=values)
    m.add(u.all_different(xs + 1, ignoring=[1]))
    assert u.count(m, solver=solver) == sum(math.comb(4, k) * math.perm(3, k) for k in range(4))


def test_optional_tasks_on_one_machine(m, solver):
    starts, present, lengths = m.int_array("s", 4, 0, 3), m.bool_array("on", 4), [2, 1, 3, 2]
    m.add(u.no_overlap(starts, lengths, present=present), present.sum() >= 2)
    expected = by_brute_force(
        m,
        lambda *v: sum(v[4:]) >= 2 and meanings.no_overlap(v[:4], lengths, present=v[4:]),
    )
    assert u.count(m, solver=solver) == expected


def test_optional_tasks_on_a_resource(m, solver):
    starts, present = m.int_array("s", 3, 0, 2), m.bool_array("on", 3)
    m.add(u.cumulative(starts, [2, 1, 2], [2, 3, 1], 3, present=present))
    expected = by_brute_force(
        m, lambda *v: meanings.cumulative(v[:3], [2, 1, 2], [2, 3, 1], 3, present=v[3:])
    )
    assert u.count(m, solver=solver) == expected


@pytest.mark.slow
def test_rectangles_that_may_turn_tile_a_board(m, solver):
    xs, ys = m.int_array("x", 4, 0, 3), m.int_array("y", 4, 0, 1)
    widths = m.int_array("width", 4, 1, 2)
    m.add(u.no_overlap_2d(xs, ys, widths, 3 - widths), xs + widths <= 4, ys + 3 - widths <= 2)
    assert u.count(m, solver=solver) == 5 * math.factorial(4)  # Dominoes on 2×4, told apart.


def test_bins_may_have_names(m, solver):
    m.enum_var("other", ["takes the first code"])
    van, loads = (
        m.enum_array("van", 4, ["big", "small"]),
        m.int_dict("load", ["small", "big"], 0, 7),
    )
    m.add(u.bin_packing(van, [1, 2, 3, 4], loads), loads["small"] == 3)
    found = sorted(each["van"] for each in u.solutions(m, solver=solver))
    assert found == [["big", "big", "small", "big"], ["small", "small", "big", "big"]]


def test_a_range_of_counts_leaves_out_its_end(m):
    m.add(u.cardinality(m.enum_array("x", 4, ["a", "b"]), {"a": range(1, 3)}))
    assert u.count(m) == math.comb(4, 1) + math.comb(4, 2)


def test_an_empty_list_may_be_compared_with_names(m):
    m.add(u.count_of([], "a") == 0, u.cardinality([], {"a": range(2), "b": 0}))
    m.add(u.all_different([], ignoring=["a"]), u.value_precedence([], ["a", "b"]))
    assert u.count(m) == 1


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda x: u.no_overlap(x, [1, 1, 1], present=[True]), "3 starts, 1 present"),
        (lambda x: u.no_overlap(x, [1, 1, 1], present=x), "is a number"),
        (lambda x: u.no_overlap(x, [1, 1, 1], x > 0), "present= by name"),
        (lambda x: u.all_different(x, ignoring=0), r"write \[0\]"),
        (lambda x: u.all_different(x, ignoring=[x[0]]), "plain integer"),
        (lambda x: u.value_precedence(x, [1, 1]), "twice"),
        (lambda x: u.value_precedence(x, {1, 2}), "in order"),
        (lambda x: u.no_overlap_2d(x, x, x, [1]), "1 heights"),
        (lambda x: u.bin_packing(x, [1, 1, 1], [range(3), range(3)]), "what the bin may hold"),
        (lambda x: u.bin_packing(x, [1, 1, 1], 4), "what the bin may hold"),
        (lambda x: u.cardinality(x, {1: (1, 2)}), r"range\(1, 3\)"),
        (lambda x: u.bin_packing(x, [1, 2], x), "3 bins, 2 sizes"),
        (lambda x: u.bin_packing(u.Model().enum_array("b", 3, ["p"]), x, [3]), "are a dict"),
    ],
)
def test_a_slip_is_refused_with_advice(x, slip, advice):
    with pytest.raises(u.ModelError, match=advice):
        slip(x)
