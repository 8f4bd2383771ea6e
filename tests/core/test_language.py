import math
import pickle
from decimal import Decimal
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

import unriddle as u
from unriddle.core.numbers import in_full

MISTAKES = [
    (lambda m, x, y: x == y == 1, r"\(a == b\) & \(b == c\)"),
    (lambda m, x, y: 0 < x < 2, "truth value"),
    (lambda m, x, y: x > 0 and y > 0, "for and, or, not"),
    (lambda m, x, y: x in [1, 2], "one_of"),
    (lambda m, x, y: x in {1, 3}, "one_of"),
    (lambda m, x, y: len({x, y}), "all_different"),
    (lambda m, x, y: max(x, y), "maximum"),
    (lambda m, x, y: all(v > 0 for v in (x, y)), "all_of"),
    (lambda m, x, y: x / 2, "//"),
    (lambda m, x, y: x * 1.5, "whole number"),
    (lambda m, x, y: x == "red", "number your choices"),
    (lambda m, x, y: x == [1, 2], "one_of"),
    (lambda m, x, y: x == 1 & y == 2, "parentheses"),
    (lambda m, x, y: x ^ 2, r"x \*\* 2"),
    (lambda m, x, y: ~x, "conditions"),
    (lambda m, x, y: [4, 5, 6][x], "element"),
    (lambda m, x, y: int(x), r"x itself for int.*solution\[x\]"),
    (lambda m, x, y: (x % 8) ^ 1, r"x \*\* 2 for a power, or bit_xor"),
    (lambda m, x, y: x & 1, "parentheses.*bit_and"),
    (lambda m, x, y: math.gcd(x + 1, abs(y)), r"Write unriddle's gcd\(x, y\)"),
    (lambda m, x, y: [x for _ in range(x)], r"Write a loop over all that it can be"),
    (lambda m, x, y: list(range(9))[x], r"Write element\(items, x\) for items\[x\]"),
    (lambda m, x, y: math.factorial(x), "Write predicate"),
    (lambda m, x, y: x * 0.5, r"Fraction\(1, 2\)"),
    (lambda m, x, y: m.int_var("w", 0, Decimal("1e999999999")), "limit"),
    (lambda m, x, y: x << (y + 10**9), "limit"),
    (lambda m, x, y: m.add(x), "compare it"),
    (lambda m, x, y: m.add(1), "compare it"),
    (lambda m, x, y: m.add(None), "return"),
    (lambda m, x, y: m.int_var("x", 0, 1), "taken"),
    (lambda m, x, y: m.int_var("w", 3, 1), "lo <= hi"),
    (lambda m, x, y: m.int_var("w", 0, x), "plain integer"),
    (lambda m, x, y: u.Model().add(x > 0), "another model"),
    (lambda m, x, y: u.all_different(x), r"\[x, y, z\]"),
    (lambda m, x, y: u.table([x, y], [(1, 2, 3)]), "2 values"),
    (lambda m, x, y: u.minimum([]), "empty"),
    (lambda m, x, y: u.all_different(x, y), "in one list"),
    (lambda m, x, y: u.increasing(x, y), "in one list"),
    (lambda m, x, y: m.add(x > 1, "big"), "label='big'"),
    (lambda m, x, y: m.minimize(m["grid"]), r"sum\(xs\)"),
    (lambda m, x, y: bool(m["grid"] == 1), "all_of"),
    (lambda m, x, y: m["grid"][5], "shape"),
    (lambda m, x, y: m["grid"] + [1, 2], "shapes"),
    (lambda m, x, y: m["gird"], "Did you mean 'grid'"),
    (lambda m, x, y: m.int_array("w", (10**5, 10**5), 0, 1), "limit"),
    (lambda m, x, y: x ** (y + 10**9), "limit"),
    (lambda m, x, y: u.count(m, over=[x + y]), "declare a variable"),
    (lambda m, x, y: u.solve(lambda: m), "call the puzzle"),
    (lambda m, x, y: u.solve(m, solver="cpsta"), "Did you mean 'cpsat'"),
    (lambda m, x, y: u.solve(m, solver="cpsat:num_workers=4"), "itself"),
    (lambda m, x, y: u.walk(m, nx.path_graph(2), 2, start=7), "not a node"),
    (lambda m, x, y: u.hamiltonian_path(m, [(0, 1)]), "networkx"),
]


@pytest.mark.parametrize(("mistake", "advice"), MISTAKES)
def test_a_mistake_is_refused_with_advice(model, mistake, advice):
    with pytest.raises(u.ModelError, match=advice):
        mistake(model, model["x"], model["y"])


def test_a_refused_add_adds_nothing(model):
    with pytest.raises(u.ModelError):
        model.add(model["x"] > 5, u.Model().bool_var("other"))
    assert u.count(model) == 7**3 * 2**6


def values_of(build, lo=-3, hi=3):
    model = u.Model()
    model.add(build(model.int_var("x", lo, hi)))
    return sorted(solution["x"] for solution in u.solutions(model))


def test_an_undefined_term_falsifies_the_nearest_condition():
    assert values_of(lambda x: 4 // x != 4, 0, 2) == [2]
    assert values_of(lambda x: ~(4 // x == 4), 0, 2) == [0, 2]
    assert values_of(lambda x: 2**x >= 0) == [0, 1, 2, 3]
    assert values_of(lambda x: u.element([5, 5], x) == 5) == [0, 1]
    assert values_of(lambda x: u.if_then_else(x == 0, 9, 6 // x) > 5) == [0, 1]
    assert values_of(lambda x: u.count_of([1 // x], 7) == 0, 0, 1) == [1]


def test_whole_numbers_of_other_types_are_taken_at_their_value():
    assert values_of(lambda x: np.int64(2**62) * x * np.int8(4) == 2**65) == [2]
    assert values_of(lambda x: x + 2.0 == Fraction(6, 2)) == [1]


@pytest.mark.parametrize(
    "pick",
    [
        lambda a: a[1],
        lambda a: a[-1, -2],
        lambda a: a[:, 0],
        lambda a: a[::-1, 1:],
        lambda a: a.T,
        lambda a: a.diagonal(1),
        lambda a: a.reshape(2, 6),
        lambda a: a[[0, 2]],
        lambda a: a.sum(axis=0),
        sum,
        lambda a: 10 - a * np.arange(4),
        lambda a: np.arange(4) < a,
    ],
)
def test_arrays_behave_as_numpys(pick):
    numbers, model = np.arange(12).reshape(3, 4), u.Model()
    grid = model.int_array("grid", (3, 4), 0, 11)
    model.add(grid == numbers)
    assert u.solve(model).solution[pick(grid)] == pick(numbers).tolist()


def test_variable_indices_are_checked_on_each_axis():
    model = u.Model()
    grid, r, c = (
        model.int_array("g", (2, 2), 7, 7),
        model.int_var("r", -1, 2),
        model.int_var("c", -1, 2),
    )
    model.add(grid[r, c] == 7)
    assert {(s[r], s[c]) for s in u.solutions(model)} == {(0, 0), (0, 1), (1, 0), (1, 1)}


def test_a_solution_is_immutable_and_outlives_changes_to_its_model(model):
    model.add(model["x"] == 2)
    solution = u.solve(model).solution
    later = model.bool_var("later")
    assert list(solution) == ["x", "y", "z", "grid"]
    assert solution[model["x"] * 10] == 20
    with pytest.raises(TypeError):
        solution["x"] = 1
    with pytest.raises(u.ModelError):
        solution[later]


@pytest.mark.parametrize(
    "solver", ["backtrack", "learn", "cpsat", "python-constraint", "frontier", "exhaustive"]
)
def test_deep_and_shared_expressions_need_no_recursion(solver):
    model = u.Model()
    deep = doubled = x = model.int_var("x", 0, 3)
    for _ in range(3000):
        deep = abs(deep)
    for _ in range(50):
        doubled = doubled + doubled
    model.add(deep + sum(x for _ in range(20_000)) == 40_002, doubled == 2**51)
    assert u.count(pickle.loads(pickle.dumps(model)), solver=solver) == 1


def test_long_numbers_are_printed_in_full():
    assert in_full(10**5000 - 1) == "9" * 5000
    assert in_full(-(3**2000)) == str(-(3**2000))
