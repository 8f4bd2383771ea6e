import pytest

import unriddle as u
from unriddle.models.golomb import golomb
from unriddle.runtime.clock import Clock
from unriddle.search.verified import VerifiedSearch
from unriddle.solvers import registry


class CallsBack(u.Backend):
    """It yields nothing, as with a library that only calls back."""

    name = "calls-back"

    def __init__(self, *events):
        self.events = events

    def improve(self, job):
        for event in self.events:
            job.report(event)
        raise u.LimitReached("it gave up")


@pytest.fixture
def model():
    model = u.Model()
    x = model.int_var("x", 0, 9)
    model.add(x % 2 == 0)
    model.maximize(x)
    return model


def test_a_stopped_run_keeps_the_best_that_was_reported(model):
    events = u.Found([2]), u.Found([6]), u.Found([4]), u.Statistic("nodes", 7)
    result = u.solve(model, solver=CallsBack(*events))
    assert (result.status, result.objective, result.stats) == ("stopped", 6, {"nodes": 7})


def test_a_reported_solution_is_verified(model):
    with pytest.raises(u.WrongAnswer, match="false solution"):
        u.solve(model, solver=CallsBack(u.Found([3])))


def test_the_tightest_bound_is_kept_in_the_objectives_terms(model):
    search = VerifiedSearch(model, CallsBack(u.Bound(-9), u.Bound(-8), u.Bound(-20)), Clock())
    with pytest.raises(u.LimitReached):
        list(search.improvements())
    assert search.bound == 8


@pytest.mark.parametrize("solver", ["backtrack", "learn", "cpsat", "sat"])
def test_no_bound_passes_the_optimum(solver):
    backend, events = registry.backend(solver), []
    if reason := backend.unavailable():
        pytest.skip(reason)
    list(backend.improve(u.Job(golomb(7), listener=events.append)))
    assert 0 < max(event.cost for event in events if isinstance(event, u.Bound)) <= 25


def test_a_reported_solution_is_passed_on_at_once_and_yielded_before_the_stop(model):
    search, at_once = VerifiedSearch(model, CallsBack(u.Found([2]), u.Found([6])), Clock()), []
    search.on_improvement = at_once.append
    improvements = search.improvements()
    assert (next(improvements), at_once) == ((6,), [(2,), (6,)])
    with pytest.raises(u.LimitReached):
        next(improvements)
