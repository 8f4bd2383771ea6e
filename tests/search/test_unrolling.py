"""The answers for the catalogue's puzzles are the published ones."""

import itertools
import threading
from collections import Counter

import psutil
import pytest

import unriddle as u
from unriddle.fuzzing.planners import plan_faults
from unriddle.fuzzing.spaces import SpaceCase
from unriddle.models.bridge_and_torch import bridge_and_torch
from unriddle.models.hanoi import hanoi
from unriddle.models.jugs import jugs
from unriddle.models.river_crossing import river_crossing
from unriddle.runtime.errors import WrongAnswer
from unriddle.search.planning import closure, horizons
from unriddle.solvers import registry
from unriddle.solvers.backtrack import Backtrack


def slow(*values):
    return [pytest.param(value, marks=pytest.mark.slow) for value in values]


def available(solver):
    try:
        backend = registry.backend(solver)
    except u.ModelError as error:  # MiniZinc may lack that solver.
        pytest.skip(str(error))
    if reason := backend.unavailable():
        pytest.skip(reason)
    return backend


@pytest.fixture
def without_closure(monkeypatch):
    monkeypatch.setattr(horizons.Horizons, "_close_for_a_while", lambda self: None)


@pytest.fixture(params=["with the closure", "without_closure"])
def either_way(request):
    if request.param == "without_closure":
        request.getfixturevalue(request.param)


def line(length, *moves, goal=None):
    """From one end to the other, by moves that each have a stride and a cost."""
    space = u.StateSpace()
    x = space.int_var("x", 0, length)
    space.start(x == 0)
    space.goal(x == (length if goal is None else goal))
    for stride, cost in moves:
        space.move(f"{stride:+}", u.becomes(x, x + stride), cost=cost)
    return space


@pytest.mark.parametrize("solver", ["backtrack", *slow("learn", "cpsat", "sat")])
def test_the_classic_puzzles(solver):
    spaces = jugs(), river_crossing(3, 3), bridge_and_torch(), hanoi(4)
    assert [u.solve(space, solver=solver).objective for space in spaces] == [6, 11, 17, 15]
    assert u.count(river_crossing(3, 3), solver=solver) == 4


@pytest.mark.parametrize(
    "solver",
    [
        *["backtrack", "learn", "frontier", "python-constraint", "exhaustive"],
        *slow("cpsat", "sat", "gecode", "minizinc:solver=gecode", "cpmpy"),
    ],
)
def test_every_back_end_finds_plans_or_shows_that_there_are_none(solver):
    backend, threads = available(solver), threading.enumerate()
    children = psutil.Process().children()
    space = line(2, (1, 2), (2, 4))
    plans = sorted(plan["moves"] for plan in u.solutions(space, solver=backend))
    assert plans == [["+1", "+1"], ["+2"]]
    assert u.reachable(space, solver=backend) == {0: 1, 2: 1, 4: 1}
    assert u.solve(line(3, (2, 1), (-2, 1)), solver=backend).status == "unsatisfiable"
    assert (threading.enumerate(), psutil.Process().children()) == (threads, children)


@pytest.mark.slow
@pytest.mark.parametrize("solver", ["backtrack", "learn"])
def test_random_spaces_by_horizons_alone(solver, without_closure):
    cases, answered = map(SpaceCase, range(109, 120)), Counter()
    for case in cases:
        if case.plans and case.cost <= 8 * min((cost for _, cost in case.moves), default=1):
            assert plan_faults(registry.backend(solver), case, answered) == []
    assert answered["count"] >= 6


def test_a_heuristic_declines():
    with pytest.raises(u.Declined, match="no shorter plan"):
        u.solve(jugs(), solver="random")


def test_auto_unrolls_what_cannot_be_explored():
    result = u.solve(line(2**70, (2**69, 1)))
    assert (result.objective, result.solver == "explore") == (2, False)


def test_the_cheapest_plans_may_be_longer_than_the_first_and_of_several_lengths(either_way):
    space = line(4, (4, 5), (2, 2), (1, 1))
    assert u.solve(space, solver="backtrack").objective == 4
    assert u.count(space, solver="backtrack") == 5  # The ways to write 4 with ones and twos.
    drawn = Counter(
        tuple(plan["moves"]) for plan in u.sample(space, 500, solver="backtrack", seed=1)
    )
    assert len(drawn) == 5 and min(drawn.values()) > 70


def test_a_cheap_move_that_leads_nowhere_does_not_keep_the_horizon_growing():
    space = line(2, (2, 10**20))
    y = space.int_var("y", 0, 10**6)
    space.start(y == 0)
    for step in 1, -1:
        space.move("fidget", u.becomes(y, y + step), when=y + step < 3)
    assert u.solve(space, solver="backtrack", time_limit=30).objective == 10**20


@pytest.mark.slow
def test_it_ends_when_there_are_thousands_of_starts_and_no_plan():
    space = line(3, (2, 1), (-2, 1))
    y = space.int_var("y", 0, 2499)
    space.move("turn", u.becomes(y, (y + 1) % 2500))
    assert u.solve(space, solver="backtrack", time_limit=60).status == "unsatisfiable"


def test_a_few_starts_in_a_vast_domain_are_not_sought_value_by_value():
    space = u.StateSpace()
    x, y = space.int_var("x", 0, 2**50), space.int_var("y", 0, 1)
    space.start((x == 2**49) & (y == 0) | (x == 2**50 - 1) & (y == 0))
    space.goal(y == 1)
    space.move("finish", u.becomes(y, 1))
    assert u.solve(space, solver="backtrack", time_limit=10).objective == 1


def test_spaces_with_no_moves_or_no_variables():
    assert [u.count(line(length), solver="backtrack") for length in (0, 1)] == [1, 0]
    space = u.StateSpace()
    space.start(True)
    space.goal(True)
    space.move("wait")
    assert (u.count(space, solver="learn"), u.reachable(space, solver="learn")) == (1, {0: 1})


def test_a_run_that_is_stopped_has_a_true_bound():
    result = u.solve(hanoi(12), solver="learn", time_limit=0.4)
    assert result.status == "stopped" and 0 <= result.bound < 2**12


def test_the_closure_raises_the_bound_past_what_the_horizon_shows(monkeypatch):
    class Tiring(Backtrack):
        def improve(self, job):
            raise u.LimitReached

    monkeypatch.setattr(closure, "_MOST_STATES", 3)
    monkeypatch.setattr(horizons, "_SECONDS_TO_CLOSE_AT_FIRST", 60)
    result = u.solve(line(9, (1, 1000), (0, 1)), solver=Tiring())
    assert (result.status, result.bound) == ("stopped", 3001)


def test_a_plan_is_kept_if_time_runs_out_within_its_horizon(without_closure):
    class Tiring(Backtrack):
        def improve(self, job):
            for values in super().improve(job):
                yield values
                raise u.LimitReached

    result = u.solve(line(2, (1, 1), (2, 5)), solver=Tiring())
    assert (result.status, result.objective, result.bound) == ("stopped", 5, 1)


def test_a_closure_that_is_cut_short_again_and_again_loses_nothing():
    class Stuttering(Backtrack):
        calls = itertools.count()

        def solutions(self, job):
            is_cut_short = next(self.calls) % 2
            yield from itertools.islice(super().solutions(job), 1 if is_cut_short else None)
            if is_cut_short:
                raise u.LimitReached

    search, layers = closure.Closure(Stuttering(), hanoi(3)), []
    while not layers or layers[-1]:
        try:
            layers.append(len(search.next_layer(u.Job(hanoi(3)))))
        except u.LimitReached:
            continue
    assert layers == [2 ** distance.bit_count() for distance in range(8)] + [0]


def test_too_many_states_are_a_stop_and_never_a_claim(monkeypatch):
    monkeypatch.setattr(closure, "_MOST_STATES", 3)
    with pytest.raises(u.LimitReached, match="remembers only 3 states") as raised:
        u.reachable(line(9, (1, 1)), solver="backtrack")
    assert raised.value.distances == {0: 1, 1: 1, 2: 1, 3: 1}
    assert u.solve(line(9, (1, 1)), solver="backtrack").objective == 9


def test_a_false_step_is_caught():
    class Leaping(Backtrack):
        def solutions(self, job):
            return ([*x[:-1], 2] if x[1:] else x for x in super().solutions(job))

    with pytest.raises(WrongAnswer, match="false step"):
        u.reachable(line(2, (1, 1)), solver=Leaping())


@pytest.mark.parametrize("solver", ["backtrack", "explore"])
def test_two_values_for_one_item_are_an_error_only_where_they_are_met(solver, either_way):
    def space_with(last):
        space = u.StateSpace()
        a, i = space.int_array("a", 3, 0, 2), space.int_var("i", 0, 2)
        space.start(a == 0, i == 0)
        space.goal(a == [1, 1, 2])
        space.move("next", u.becomes(i, i + 1), when=i < last)
        space.move("write", u.becomes(a[i], 1), u.becomes(a[2], 2))
        return space

    assert sum(u.reachable(space_with(1), solver=solver).values()) == 6
    assert u.count(space_with(1), solver=solver) == 1
    for verb in u.solve, u.count, u.reachable:
        with pytest.raises(u.ModelError, match=r"'write' at .* two values at once"):
            verb(space_with(2), solver=solver)
