import itertools
import random

import pytest

import unriddle as u
from unriddle.models.knight_tour import knight_tour
from unriddle.models.queens import queens


@pytest.mark.parametrize("solver", ["backtrack", "cpsat", "sat"])
def test_a_wide_objective_does_not_creep(solver):
    model = u.Model()
    x, y = model.int_var("x", 0, 10**12), model.int_var("y", 0, 10**12)
    model.add(x + y <= 10**12 + 7, y >= 100)
    model.maximize(3 * x + y)
    assert u.solve(model, solver=solver, time_limit=60).objective == 3 * (10**12 - 93) + 100


@pytest.mark.parametrize("seed", range(10))
def test_lookups_in_a_flattened_grid(seed):
    rng, model = random.Random(seed), u.Model()
    cells = [rng.randrange(6) for _ in range(70)]
    r, c, k = model.int_var("r", -1, 7), model.int_var("c", 0, 9), model.int_var("k", 0, 9)
    model.add(u.element(cells, 10 * r + c) < u.element(cells, 69 - 7 * k - r), c != k)
    cases = itertools.product(range(7), range(10), range(10))
    expected = sum(cells[10 * r + c] < cells[69 - 7 * k - r] and c != k for r, c, k in cases)
    assert u.count(model, solver="backtrack") == expected


def test_backtrack_finds_large_tours_and_refutes_by_parity():
    assert len(u.solve(knight_tour(50), solver="backtrack").solution["tour"]) == 2500
    assert u.solve(knight_tour(8, closed=True), solver="backtrack").status == "solved"
    assert u.solve(knight_tour(9, closed=True), solver="backtrack").status == "unsatisfiable"


@pytest.mark.parametrize(
    ("select", "choose", "first"),
    [
        ("input_order", "max", [3, 2]),
        ("first_fail", "max", [1, 3]),
        ("input_order", "median", [1, 2]),
    ],
)
def test_backtrack_follows_a_stated_search(select, choose, first):
    model = u.Model()
    x, y = model.int_var("x", -1, 3), model.int_var("y", 2, 3)
    model.add(x + y != 6, x + y != 5 + (x == 3))
    model.search([x, y], select, choose)
    assert u.solve(model, solver="backtrack").solution[[x, y]] == first


@pytest.mark.parametrize("cache", ["true", "false"])
@pytest.mark.parametrize("large", [12_000, 10**9])
def test_bounds_that_chase_each_other_over_a_vast_range_do_not_stall_search(cache, large):
    model = u.Model()
    base, exponent = model.int_var("base", values=[-3, large]), model.int_var("exponent", 0, 3)
    choice, other = model.int_var("choice", 0, 1), model.int_var("other", values=[-4, 2, 6000])
    power = base**exponent
    model.add(u.element([other, power], choice) < power)
    expected = sum(o < b**e for b in (-3, large) for e in range(4) for o in (-4, 2, 6000))
    assert u.count(model, solver=f"backtrack:cache={cache}", time_limit=60) == expected


@pytest.mark.parametrize("top", [7, 70, 600])
def test_conditions_on_single_values_follow_a_domain_of_any_width(top):
    marks = [0, 1, top // 2, top - 1, top]

    def rules(x, y):
        hits = sum(x == mark for mark in marks) + sum(y == mark for mark in marks)
        return [hits == 1, x != y + 1, x + y >= top // 3, (x != 1) | (y > 3)]

    model = u.Model()
    model.add(rules(model.int_var("x", 0, top), model.int_var("y", 0, top)))
    expected = {(x, y) for x in range(top + 1) for y in range(top + 1) if all(rules(x, y))}
    assert {(s["x"], s["y"]) for s in u.solutions(model, solver="backtrack")} == expected


def test_inequalities_that_contradict_only_once_search_has_chosen_them():
    model = u.Model()
    (x, y, z), flag = model.int_array("x", 3, 0, 10**9), model.bool_var("flag")
    model.add(u.implies(flag, x > y), u.implies(~flag, x > y + z), y > x)
    assert u.count(model, solver="backtrack", time_limit=30) == 0


@pytest.mark.parametrize("seed", range(5))
def test_no_overlap_of_too_many_tasks_to_pair_up(seed):
    rng, model = random.Random(seed), u.Model()
    busy = rng.sample(range(12), 4) + list(range(20, 320))
    x, y = model.int_array("x", 2, 0, 11)
    model.add(u.no_overlap([x, y, *busy], [2, 1] + [1] * len(busy)))
    free = set(range(20)) - set(busy)
    expected = sum(
        {a, a + 1, b} <= free and b - a not in (0, 1) for a in range(12) for b in range(12)
    )
    assert u.count(model, solver="backtrack") == expected


def test_a_selection_that_is_asked_for_gives_the_first_solution_in_its_order():
    solution = u.solve(queens(20), solver="backtrack:select=input_order").solution
    # OEIS A141843 has the first solution in dictionary order, counted from 1.
    first = [1, 3, 5, 2, 4, 13, 15, 12, 18, 20, 17, 9, 16, 19, 8, 10, 7, 14, 6, 11]
    assert [column + 1 for column in solution["q"]] == first


@pytest.mark.parametrize("solver", ["backtrack", "learn"])
def test_a_stated_search_looks_at_every_variable_however_many(m, solver):
    x, last = m.int_array("x", 2500, 0, 1), m.int_var("last", -1, 1)
    m.add(x[0] + last >= 0, x[0] + last <= 1)
    m.search([*x, last], select="smallest")
    solution = u.solve(m, solver=solver).solution
    assert (solution[last], solution[x[0]]) == (-1, 1)
