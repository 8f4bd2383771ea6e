from collections import Counter

import pytest

import unriddle as u
from unriddle.models.dominoes import dominoes
from unriddle.models.keypad import keypad
from unriddle.models.queens import queens

COUNTERS = ["backtrack", "frontier"]


@pytest.mark.parametrize("solver", COUNTERS)
def test_sampling_is_uniform_and_repeatable(solver):
    model = dominoes(4)
    draws = [solution.assignment for solution in u.sample(model, 7200, seed=1, solver=solver)]
    assert len(set(draws)) == 36
    # With 35 degrees of freedom, chi-square is outside these bounds once in 500 times.
    assert 14.7 < sum((seen - 200) ** 2 / 200 for seen in Counter(draws).values()) < 66.6
    assert u.sample(model, 5, seed=2, solver=solver) == u.sample(model, 5, seed=2, solver=solver)
    assert u.sample(model, 5, seed=2, solver=solver) != u.sample(model, 5, seed=3, solver=solver)


def test_sampling_a_huge_space_and_an_empty_one():
    assert len({tuple(s["number"]) for s in u.sample(keypad(100), 20, seed=1)}) == 20
    assert u.sample(queens(3), 2) == []
