"""Who `auto` asks first. `test_portfolio.py` has how they take turns."""

import pytest

import unriddle as u
from unriddle.models.dominoes import dominoes
from unriddle.models.golomb import golomb
from unriddle.models.knight_tour import knight_tour
from unriddle.models.queens import queens
from unriddle.solvers import auto
from unriddle.solvers.auto.sweep import Sweep
from unriddle.solvers.backtrack import Backtrack


@pytest.fixture(autouse=True)
def no_rivals(monkeypatch):
    monkeypatch.setattr(auto, "_SOON", 600)
    monkeypatch.setattr(auto, "_LATER", 600)


@pytest.mark.parametrize("model", [queens(6), golomb(5), knight_tour(5)])
def test_backtracking_leads_on_permutations_and_routes(model):
    assert u.solve(model).solver == u.unique(model).solver == "backtrack"


@pytest.mark.parametrize(
    ("rule", "leader"),
    [
        (lambda x: u.no_overlap(x, [1, 1, 1]), "learn"),
        (lambda x: [(x[0] < x[1]) | (x[2] == 1), (x[1] < x[2]) | (x[0] == 2)], "learn"),
        (lambda x: [u.all_different(x), sum(x > 0) == 2], "learn"),
        (lambda x: [x[0] != x[1], x[1] != x[2]], "backtrack"),
        (lambda x: u.table(x, [(0, 1, 2), (2, 1, 0)]), "backtrack"),
        (lambda x: [u.no_overlap(x, [1, 1, 1]), u.predicate(lambda a: a > 0, x[0])], "backtrack"),
    ],
)
def test_learning_leads_on_choices_and_schedules_unless_python_must_be_called(m, x, rule, leader):
    m.add(rule(x))
    assert next(iter(auto.Auto()._race(u.Job(m), "solve").contenders)).backend.name == leader


@pytest.mark.parametrize(("tasks", "answers"), [(3, "backtrack"), (12, "learn")])
def test_a_glance_settles_only_a_small_model(m, tasks, answers):
    """The tasks take one more than there is time for."""
    m.add(u.no_overlap(m.int_array("start", tasks, 0, 5 * tasks - 6), [5] * tasks))
    result = u.solve(m)
    assert (result.status, result.solver) == ("unsatisfiable", answers)


def test_backtracking_leads_when_listing(m, x):
    m.add(u.no_overlap(x, [1, 1, 1]))
    job = u.Job(m)
    assert len(list(auto.Auto().solutions(job))) == 6
    assert job.stats["solver"] == "backtrack"


@pytest.mark.parametrize(("most", "learner"), [(10, "sat"), (1000, "learn")])
def test_hard_questions_go_to_a_back_end_that_learns(m, monkeypatch, most, learner):
    def too_slow(assumed):
        raise u.LimitReached

    pytest.importorskip("pysat")
    monkeypatch.setattr(Backtrack, "incremental", lambda self, job: too_slow)
    m.add(u.no_overlap(m.int_array("start", 3, 0, most), [4, 4, 4]))
    job = u.Job(m)
    assert auto.Auto().incremental(job)([(0, 1), (1, 2)]) is None
    assert job.stats["solver"] == learner


def stall(self, job, *_):
    while True:
        job.clock.tick()


@pytest.mark.parametrize(
    ("ask", "expected"),
    [
        (u.count, 4),
        (lambda model: u.unique(model).status, "multiple"),
        (lambda model: u.distribution(model, model["q"][0]), {1: 1, 2: 1, 3: 1, 4: 1}),
    ],
)
def test_a_rival_answers_if_backtracking_gets_nowhere(monkeypatch, ask, expected):
    for method in "count", "solutions", "distributions":
        monkeypatch.setattr(Backtrack, method, stall)
    monkeypatch.setattr(auto, "_LATER", 0.01)
    monkeypatch.setattr(Sweep, "share", lambda self: 0)
    assert ask(queens(6)) == expected


def test_frontier_takes_a_count_over_once_solutions_come_thick(m):
    """Dominoes on 12×12, whose number is in A004003."""
    stats = {}
    assert u.count(dominoes(12), stats=stats) == 53060477521960000
    assert stats["solver"] == "frontier"


def test_a_count_of_a_few_solutions_is_left_to_search():
    stats = {}
    assert u.count(queens(8), stats=stats) == 92
    assert stats["solver"] == "backtrack"


def test_unique_keeps_the_first_solution_if_time_runs_out(monkeypatch):
    def one_and_stall(self, job):
        yield [1, 3, 5, 0, 2, 4]
        stall(self, job)

    monkeypatch.setattr(Backtrack, "solutions", one_and_stall)
    monkeypatch.setattr(auto, "_delays", lambda job: (600, 600))
    result = u.unique(queens(6), time_limit=0.2)
    assert (result.status, [x["q"] for x in result.solutions]) == ("stopped", [[1, 3, 5, 0, 2, 4]])


def test_passes_that_are_left_out_are_left_out_for_every_contender():
    race = auto.Auto(without="tables")._race(u.Job(queens(6)), "solve")
    provers = [each.backend for each in race.contenders if each.backend.complete]
    assert len(provers) == 3 and all("tables" not in each.presolve.passes for each in provers)


@pytest.mark.parametrize(("n", "tabulates"), [(10, [False, True]), (3000, [False])])
def test_only_a_small_model_is_tabulated_for_a_glance(m, n, tabulates):
    x = m.int_array("x", n, 1, 9)
    m.add((abs(x[i] - x[i + 1]) >= 5) | (x[i] == 1) for i in range(n - 1))
    turns = auto.Auto()._race(u.Job(m), "solve").turns
    assert ["tables" in turn.backend.presolve.passes for turn in turns] == tabulates
