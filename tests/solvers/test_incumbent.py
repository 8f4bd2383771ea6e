"""A back end that is told of a solution builds on it."""

import pytest

import unriddle as u
from unriddle.models.golomb import golomb
from unriddle.runtime.clock import Clock
from unriddle.solvers import registry
from unriddle.solvers.protocol import Incumbent


@pytest.fixture(params=["backtrack", "sat"])
def solver(request):
    return request.param


def costs(solver, job):
    measure = u.evaluator(job.model.cost, job.model.variables)
    return [measure(values) for values in registry.backend(solver).improve(job)]


@pytest.mark.parametrize(("known", "found"), [(18, [17]), (17, []), (0, [])])
def test_only_better_solutions_are_given(solver, known, found):
    assert costs(solver, u.Job(golomb(6), incumbent=Incumbent(cost=known))) == found


@pytest.mark.parametrize("solver", ["backtrack", "learn", "cpsat", "sat"])
def test_a_bound_does_not_hide_the_optimum_that_meets_it(solver):
    assert costs(solver, u.Job(golomb(6), incumbent=Incumbent(bound=17)))[-1] == 17


def test_the_cost_of_a_maximum_is_negated(solver, m):
    x = m.int_var("x", 0, 99)
    m.add(x % 7 == 0)
    m.maximize(x)
    assert costs(solver, u.Job(m, incumbent=Incumbent(cost=-91))) == [-98]


def test_backtrack_heeds_news_that_comes_during_its_search():
    class Informant(Clock):
        def tick(self, progress=None):
            if "translation" in job.stats:
                job.incumbent.cost = 44

    job = u.Job(golomb(9), Informant())
    assert 44 not in costs("backtrack", job)
    assert job.incumbent.cost == 44


def test_cpsat_starts_from_the_incumbent():
    *_, best = registry.backend("backtrack").improve(u.Job(golomb(7)))
    assert costs("cpsat", u.Job(golomb(7))) != [25]
    assert costs("cpsat", u.Job(golomb(7), incumbent=Incumbent(best, 25))) == [25]
