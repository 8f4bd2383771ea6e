"""Equations of which only half is posted, where any one solution will do."""

import itertools
import random

import pytest

import unriddle as u
from unriddle.lowering.provable import lower_provably
from unriddle.runtime.clock import Clock
from unriddle.solvers.learn import Learn
from unriddle.solvers.learn.polarity import one_way_equations


def test_only_an_equation_whose_boolean_is_asked_one_way_is_halved(m):
    x, on = m.int_array("x", 6, 0, 20), m.bool_var("on")
    m.add(on | (x[0] == x[1]), on | (x[0] != x[2]))
    m.add(on | (x[0] == x[3]), ~on | (x[0] != x[3]), (x[0] == x[4]) + x[5] >= 3)
    found = one_way_equations(lower_provably(m, Clock()), [])
    assert {max(each.variables): truth for each, truth in found.items()} == {1: True, 2: False}


@pytest.mark.parametrize("seed", range(40))
def test_the_optimum_is_that_of_brute_force_and_the_booleans_are_put_right(m, seed):
    rng = random.Random(seed)
    most = rng.choice([2, 6])
    xs, flags = m.int_array("x", 4, 0, most), m.bool_array("same", 6)
    pairs = [(i, j, rng.randint(-1, 1)) for i, j in itertools.combinations(range(4), 2)]
    clauses = [[(at, rng.random() < 0.5) for at in rng.sample(range(6), 2)] for _ in range(4)]
    weights = [rng.randint(-3, 3) for _ in xs]
    m.add(flag == (xs[i] == xs[j] + gap) for flag, (i, j, gap) in zip(flags, pairs, strict=True))
    m.add(u.any_of(flags[at] if sign else ~flags[at] for at, sign in each) for each in clauses)
    m.minimize(sum(weight * x for weight, x in zip(weights, xs, strict=True)))
    costs = {}
    for x in itertools.product(range(most + 1), repeat=4):
        same = [x[i] == x[j] + gap for i, j, gap in pairs]
        if all(any(same[at] == sign for at, sign in each) for each in clauses):
            costs[*x, *same] = sum(w * value for w, value in zip(weights, x, strict=True))
    found = [costs[tuple(each)] for each in Learn(checking=True).improve(u.Job(m))]
    assert found[-1:] == sorted(costs.values())[:1]
