"""The checker takes its first assignment by recursion, and later ones by a Program."""

import itertools

import pytest

import unriddle as u
from unriddle.core.evaluator import SolutionChecker
from unriddle.fuzzing.generator import Case


@pytest.mark.parametrize("seeds", [range(start, start + 50) for start in range(0, 200, 50)])
def test_both_ways_agree_with_plain_python(seeds):
    for case in map(Case, seeds):
        if case.model.objective is None:
            used = SolutionChecker(case.model)
            for values in itertools.product(*(v.domain for v in case.model.variables)):
                fault = SolutionChecker(case.model).fault(values)
                assert fault == used.fault(values)
                assert (fault is None) == (values in case.expected)


@pytest.mark.parametrize("depth", [20, 5000])
def test_a_node_that_is_shared_many_times_over(depth):
    model = u.Model()
    term = x = model.int_var("x", 0, 9)
    for _ in range(depth):
        term = u.maximum([term] * 5)
    model.add(term == 3, x > 0)
    assert [SolutionChecker(model).fault((value,)) is None for value in (3, 4)] == [True, False]
