import gc

import pytest
from regression_models import CASES

import unriddle as u
import unriddle.solvers.backtrack
from unriddle.fuzzing.trial import faults
from unriddle.solvers import registry


def available(solver):
    backend = registry.backend(solver)
    if reason := backend.unavailable():
        pytest.skip(reason)
    return backend


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize(
    "solver", ["backtrack", "learn:checking=true", "frontier", "cpsat", "sat", "gecode"]
)
def test_models_that_once_showed_a_fault(solver, name):
    (fill, count), model = CASES[name], u.Model()
    over = fill(model)
    expected = {each.assignment for each in u.solutions(model, solver="exhaustive")}
    assert len(expected) == count
    assert not list(faults(registry.backend(solver), model, expected, over))


@pytest.mark.parametrize("weight", [2**31 - 1, 2**32 + 1, 2**40 + 1])
@pytest.mark.parametrize("solver", ["backtrack", "learn:checking=true", "cpsat", "sat"])
def test_a_reified_comparison_with_a_large_weight_loses_nothing(solver, weight):
    model = u.Model()
    x, y = model.int_var("x", 1, 3), model.int_var("y", 0, 3 * weight - 1)
    below = model.bool_var("below")
    model.add(below == (weight * x < y))
    expected = {(x, weight * x < y) for x in (1, 2, 3) for y in (0, 3 * weight - 1)}
    found = u.solutions(model, over=[x, below], solver=available(solver), time_limit=30)
    assert {(solution["x"], solution["below"]) for solution in found} == expected


@pytest.mark.slow
@pytest.mark.parametrize("divisors", [[7], [-7], [1, 2, 10**12], [-(10**12), -3, -1, 0, 1, 5]])
@pytest.mark.parametrize("solver", ["backtrack", "learn:checking=true", "cpsat", "sat"])
def test_dividing_large_numbers_keeps_pythons_meaning(solver, divisors):
    dividends, model = [-(10**6) - 1, -70_000, -1, 0, 6, 70_000, 10**6 + 3], u.Model()
    a, d = model.int_var("a", values=dividends), model.int_var("d", values=divisors)
    q, r = model.int_var("q", -(10**7), 10**7), model.int_var("r", -(10**12), 10**12)
    model.add(q == a // d, r == a % d)
    found = sorted(each.assignment for each in u.solutions(model, solver=available(solver)))
    assert found == [(a, d, *divmod(a, d)) for a in dividends for d in divisors if d]


@pytest.mark.parametrize("least, most", [(0, 0), (0, 3), (2, 3), (4, 9), (1500**2 + 1, 1502**2)])
@pytest.mark.parametrize("solver", ["backtrack", "learn:checking=true", "cpsat", "sat"])
def test_the_roots_of_a_bounded_square(solver, least, most):
    model = u.Model()
    x = model.int_var("x", -1501, 2000)
    model.add(least <= x * x, x * x <= most)
    found = sorted(each["x"] for each in u.solutions(model, solver=available(solver)))
    assert found == [x for x in range(-1501, 2001) if least <= x * x <= most]


@pytest.mark.parametrize("solver", ["backtrack", "learn:checking=true", "cpsat", "sat", "gecode"])
def test_a_hole_in_a_vast_domain(solver):
    model = u.Model()
    x, y = model.int_var("x", 0, 10**9), model.int_var("y", 3, 9)
    model.add(x != 17, x + y >= 20)
    model.minimize(x + 3 * y)
    best = min((x + 3 * y, x, y) for x in range(99) for y in range(3, 10) if 17 != x >= 20 - y)
    result = u.solve(model, solver=available(solver))
    assert (result.objective, *result.solution.assignment) == best


def test_sat_is_freed_once_though_time_runs_out_meanwhile(m, monkeypatch):
    freed = []

    def free(solver):
        freed.append(solver)
        if len(freed) == 1:
            raise u.LimitReached

    backend = available("sat")
    gc.collect()
    monkeypatch.setattr("pysolvers.minisat22_del", free)
    m.bool_var("x")
    with pytest.raises(u.LimitReached):
        list(backend.solutions(u.Job(m)))
    gc.collect()
    assert len(freed) == 1
