"""Core-guided search, against brute force and against optima that a formula gives."""

import itertools
import random

import numpy as np
import pytest

import unriddle as u
from unriddle.solvers.learn import Learn


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_no_bound_passes_the_optimum_of_a_weighted_sum(m, seed):
    rng, x = random.Random(seed), m.int_array("x", 8, -1, 2)
    weights = np.array([rng.choice([-9, -2, -1, 1, 1, 3, 50]) for _ in x])
    rows = np.array([[rng.randint(-2, 2) for _ in x] for _ in range(6)])
    m.add((x * row).sum() <= 2 for row in rows)
    total = m.int_var("total", -1000, 1000)
    m.add(total == (x * weights).sum() + 7)
    sign = rng.choice([1, -1])
    (m.minimize if sign > 0 else m.maximize)(rng.choice([total, (x * weights).sum() + 7]))
    picks = np.array(list(itertools.product(range(-1, 3), repeat=8)))
    best = (sign * (picks[(picks @ rows.T <= 2).all(axis=1)] @ weights + 7)).min()
    events = []
    *_, last = Learn(checking=True).improve(u.Job(m, listener=events.append))
    assert sign * u.Solution(m, last)["total"] == best
    assert all(each.cost <= best for each in events if isinstance(each, u.Bound))


@pytest.mark.slow
def test_many_small_conflicts_need_little_search(m):
    """Each group of five wishes can have two granted, so its three lightest are given up."""
    rng, given_up = random.Random(0), 0
    for group in m.bool_array("granted", (400, 5)):
        m.add(~(a & b & c) for a, b, c in itertools.combinations(group, 3))
        weights = rng.choices(range(1, 6), k=5)
        given_up += sum(sorted(weights)[:3])
        for wish, weight in zip(group, weights, strict=True):
            m.prefer(wish, weight)
    result = u.solve(m, solver="learn", time_limit=100)
    assert (result.status, result.objective) == ("optimal", given_up)
    assert result.stats["conflicts"] < 50_000


def test_the_first_packing_is_that_of_first_fit(m):
    sizes = [5, 7, 4, 3, 6, 2, 3]
    bins, loads = m.int_array("bins", len(sizes), 0, 4), m.int_array("loads", 5, 0, 10)
    m.add(u.bin_packing(bins, sizes, loads))
    m.minimize(u.count_distinct(bins))
    first = u.solve(m, solver="learn", on_solution=lambda result: True)
    assert first.solution[bins] == [0, 1, 0, 1, 2, 2, 3]


def test_the_first_schedule_leaves_no_machine_idle_for_nothing(m):
    starts, lengths = m.int_array("starts", 12, 0, 10_000), range(1, 13)
    on_the_first = m.bool_array("on the first", 12)
    m.add(u.no_overlap(starts, lengths, present=each) for each in (on_the_first, ~on_the_first))
    m.minimize(u.maximum(starts + lengths))
    assert u.solve(m, solver="learn", on_solution=lambda result: True).objective <= sum(lengths)
