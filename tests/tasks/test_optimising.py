"""Priorities, preferences, bounds, and the ways to steer `solve`."""

import itertools
from pathlib import Path

import pytest

import unriddle as u
from unriddle.models.golomb import golomb
from unriddle.models.queens import queens
from unriddle.runtime.clock import progress_listener
from unriddle.solvers import registry

EVERY = ["auto", "backtrack", "learn", "cpsat", "sat", "gecode", "python-constraint", "exhaustive"]


@pytest.fixture(params=[*EVERY, "frontier"])
def solver(request):
    if reason := registry.backend(request.param).unavailable():
        pytest.skip(reason)
    return request.param


def test_objectives_go_by_priority_and_preferences_come_last(m, solver):
    x, y, z, free = m.int_array("v", 4, 0, 3)
    m.add(x + y + z <= 5)
    m.prefer(z == 3, weight=5, label="full z")
    m.maximize(x + y, -x)
    m.prefer(z != 0, weight=2)
    m.prefer(free > 1)

    def key(x, y, z, free):
        return -(x + y), x, 5 * (z != 3) + 2 * (z == 0) + (free <= 1)

    allowed = [v for v in itertools.product(range(4), repeat=4) if sum(v[:3]) <= 5]
    best = sorted(v for v in allowed if key(*v) == min(itertools.starmap(key, allowed)))
    result = u.solve(m, solver=solver)
    assert (result.status, result.objective, result.bound) == ("optimal", 5, 5)
    assert (result.objectives, result.broken) == ([5, -2, 7], ["full z", "v[2] != 0"])
    assert sorted(each.assignment for each in u.solutions(m, solver=solver)) == best
    assert u.count(m, solver=solver) == len(best) == 2
    assert u.unique(m, solver=solver).status == "multiple"


@pytest.mark.parametrize(
    ("solver", "size"), [("cpsat", 10**15), ("learn", 10**15), ("auto", 10**40)]
)
def test_priorities_are_exact_where_a_weighted_sum_would_not_fit(m, solver, size):
    a, b, c = m.int_array("x", 3, 0, size)
    m.add(a + b >= size + 1, c >= b - 3)
    m.minimize(a, b, c)
    assert u.solve(m, solver=solver).objectives == [1, size, size - 3]


def test_a_later_objective_that_is_undefined_rules_a_solution_out(m, solver):
    x = m.int_var("x", 0, 3)
    m.minimize(x, 6 // x)
    assert u.solve(m, solver=solver).objectives == [1, 6]


def test_preferences_change_a_puzzle_so_that_its_specialists_stand_aside():
    model = queens(6)
    model.prefer(model.variables[0] == 4)
    assert u.count(model) == 1
    assert (u.check(model).verdict, u.explain(model).status) == ("agree", "multiple")


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda m, x: m.prefer(x == 1), "one condition"),
        (lambda m, x: m.prefer(x[0]), "is a number"),
        (lambda m, x: m.prefer(x[0] == 1, -2), r"prefer\(~condition, 2\)"),
        (lambda m, x: m.prefer(x[0] == 1, 0.5), "scale fractions up"),
        (lambda m, x: m.prefer(x[0] == 1, "one"), "label='one'"),
        (lambda m, x: [m.minimize(x[0]), m.maximize(x[1])], "in order of priority"),
        (lambda m, x: m.minimize([x[0], x[1]]), r"minimize\(a, b\)"),
        (lambda m, x: u.solve(m, start_from={"y": 1}), "nothing is named 'y'"),
        (lambda m, x: u.solve(m, start_from=u.solve(m)), r"its \.solution"),
        (lambda m, x: u.solve(m, assume={"x": 1}), "takes conditions"),
        (lambda m, x: u.solve(m, on_solution=True), "takes a function"),
    ],
)
def test_a_slip_is_refused_with_advice(m, x, slip, advice):
    with pytest.raises(u.ModelError, match=advice):
        slip(m, x)


@pytest.mark.slow
@pytest.mark.parametrize("solver", ["auto", "backtrack", "learn", "cpsat", "exhaustive"])
def test_a_stopped_result_has_a_true_bound(solver):
    result = u.solve(golomb(13), solver=solver, time_limit=0.7)
    assert result.status == "stopped" and 0 <= result.bound <= 106 <= (result.objective or 106)


def test_with_no_time_the_bound_is_the_end_of_the_range(m, x):
    m.maximize(x.sum())
    assert u.solve(m, time_limit=0).bound == 6
    m.add(x.sum() > 9)
    assert u.solve(m).bound is u.solve(queens(4)).bound is None


def test_a_bound_that_its_own_solution_crosses_is_a_wrong_answer(m, x):
    class Boasts(u.Backend):
        def improve(self, job):
            job.report(u.Bound(2))
            yield [1, 0, 0]

    m.minimize(x[0])
    with pytest.raises(u.WrongAnswer, match="cannot pass 2, and then found 1"):
        u.solve(m, solver=Boasts())


def test_progress_shows_the_objective_the_bound_and_the_gap():
    shown = []
    token = progress_listener.set(shown.append)
    u.solve(golomb(8), solver="backtrack")
    progress_listener.reset(token)
    assert shown[-1] == "best so far 34, bound 28, gap 6 (18%)"
    assert all("bound" in text for text in shown)


def test_a_whole_start_is_the_first_result_even_with_no_time(solver):
    start, seen = {"marks": [0, 1, 4, 10, 18, 23, 25]}, []
    result = u.solve(
        golomb(7), solver=solver, start_from=start, time_limit=0, on_solution=seen.append
    )
    assert (result.status, result.solution) == ("stopped", start)
    assert [each.objective for each in seen] == [25]


def test_a_start_is_improved_on_or_proved_best(solver):
    for marks in [0, 1, 3, 7], [0, 2, 5, 6], [0, 1, 2, 3], [None, None, 9, None]:
        result = u.solve(golomb(4), solver=solver, start_from={"marks": marks})
        assert (result.status, result.objective) == ("optimal", 6)


def test_a_partial_start_is_completed(m, solver):
    seats = m.enum_dict("seat", range(4), ["a", "b", "c", "d"])
    m.add(u.all_different(seats.values()))
    found = u.solve(m, solver=solver, start_from={"seat": {0: "c", 1: "a", 3: "b"}}).solution
    assert found["seat"] == {0: "c", 1: "a", 2: "d", 3: "b"}


@pytest.mark.parametrize("solver", ["learn", "cpsat"])
def test_a_start_that_is_no_solution_guides_the_search(m, solver):
    xs = m.int_array("x", 40, 0, 9)
    m.add(xs[1:] != xs[:-1], u.count_of(xs, 3) >= 2, xs[0] != 7)
    start = [(7 + 3 * place) % 10 for place in range(40)]
    options = ":cp_model_presolve=false" * (solver == "cpsat")
    found = u.solve(m, solver=solver + options, start_from={"x": start}).solution["x"]
    assert sum(a == b for a, b in zip(found, start, strict=True)) > 30


def test_a_start_outside_a_range_is_named(m, x):
    with pytest.warns(UserWarning, match=r"x\[1\] cannot be 9"):
        assert u.solve(m, start_from={"x": [2, 9, 1]}).solution["x"][::2] == [2, 1]


def test_assumptions_hold_for_one_call(m, x):
    m.minimize(x.sum())
    assert u.solve(m, assume=[x[0] == 2, x[1:] > 0]).objective == 4
    assert u.solve(m, assume=x[0] > 5).status == "unsatisfiable"
    assert u.solve(m, assume=x[0] == 1, start_from={"x": [0, 0, 0]}).objective == 1
    assert (u.solve(m).objective, m.rules) == (0, [])


@pytest.mark.slow
@pytest.mark.parametrize("solver", ["auto", "backtrack", "learn", "cpsat"])
def test_on_solution_sees_each_improvement_and_can_stop(solver):
    seen = []

    def note(result):
        seen.append(result)
        return 1  # As `file.write` would.

    assert u.solve(golomb(7), solver=solver, on_solution=note).status == "optimal"
    objectives = [each.objective for each in seen]
    assert objectives == sorted(set(objectives), reverse=True) and objectives[-1] == 25
    assert all(r.status == "solved" and r.bound <= 25 <= r.solution["marks"][-1] for r in seen)
    stopped = u.solve(golomb(13), solver=solver, on_solution=lambda result: True)
    assert (stopped.status, stopped.reason) == ("stopped", "on_solution asked it to stop")
    assert stopped.solution is not None


@pytest.mark.slow
def test_the_command_line_names_the_bound_and_what_was_given_up(cli):
    Path("lunch.py").write_text(
        "import unriddle as u\nmodel = u.Model()\nday = model.enum_var('day', ['Mon', 'Tue'])\n"
        "model.prefer(day == 'Mon', 3, 'Ann')\nmodel.prefer(day == 'Tue')\n"
    )
    for flags in [], ["--all"]:
        (record,) = cli("solve", "lunch.py", "--json", *flags).records
        assert (record["objectives"], record["bound"]) == ([1], 1)
        assert (record["solutions"], record["broken"]) == ([{"day": "Mon"}], ["day == 'Tue'"])
    assert "given up:\n  day == 'Tue'" in cli("solve", "lunch.py").stdout
    (record,) = cli("solve", "golomb", 13, "--time-limit", 1, "--json", code=3).records
    assert record["bound"] <= 106 <= record["objective"]
    with Path("lunch.py").open("a") as file:
        file.write("model.add(day == 'Mon')\nmodel.add(day == 'Tue')\n")
    assert "lunch.py:6: day == 'Mon'" in cli("explain", "lunch.py").stdout
