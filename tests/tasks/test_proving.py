"""A proof stands behind `solve`, `unique` and `check`."""

import time

import pytest

import unriddle as u
from unriddle.models.golomb import golomb
from unriddle.models.queens import queens
from unriddle.solvers.learn import Learn


class Overconfident(Learn):
    """It solves a narrower model than it is given, and so may miss solutions."""

    def _engine(self, job, proving=False, any_solution=False):
        model, narrower = job.model, job.model.copy()
        narrower.add(model.variables[1] >= model.variables[1].hi - 1)
        return super()._engine(job.about(narrower), proving)


class Slow(u.Backend):
    def solutions(self, job):
        while True:
            time.sleep(0.01)
            job.clock.tick()
        yield


def test_a_wrong_answer_is_not_given(m):
    x, y = m.int_var("x", 0, 9), m.int_var("y", 0, 9)
    m.add(x * y == 24)
    assert u.unique(m, solver=Overconfident()).status == "unique"
    with pytest.raises(u.WrongAnswer, match="whose proof is invalid"):
        u.unique(m, solver=Overconfident(), prove=True)
    m.minimize(y)
    assert u.solve(m, solver=Overconfident()).objective == 8
    with pytest.raises(u.WrongAnswer, match="whose proof is invalid"):
        u.solve(m, solver=Overconfident(), prove=True)


def test_the_other_options_of_solve_go_with_a_proof(m):
    x, y = m.int_var("x", 0, 9), m.int_var("y", 0, 9)
    m.add(x * y == 24)
    m.minimize(x + y, y)
    assert u.solve(m, prove=True, start_from={"x": 3}).objectives == [10, 4]
    assert u.solve(m, prove=True, start_from={"x": 5}).objectives == [10, 4]
    assert u.solve(m, prove=True, start_from={"x": 6, "y": 4}).objectives == [10, 4]
    assert u.solve(m, prove=True, assume=x == 7).status == "unsatisfiable"
    assert u.unique(m, prove=True).status == "unique"


@pytest.mark.slow
@pytest.mark.parametrize(("model", "count"), [(queens(3), 0), (queens(6), 4), (golomb(5), 4)])
def test_when_only_learn_finishes_its_proof_is_the_second_witness(model, count):
    report = u.check(model, ["learn", Slow()], time_limit=3)
    assert (report.verdict, report.compared, report.proved) == ("agree", "solutions", True)
    assert (report.count, [row.name for row in report.solvers]) == (count, ["learn", "Slow"])


def test_no_proof_is_needed_if_another_back_end_finishes():
    report = u.check(queens(6), ["learn", "backtrack"])
    assert (report.verdict, report.proved) == ("agree", False)


def test_a_solution_alone_is_no_agreement():
    assert u.check(queens(20), ["learn"], time_limit=1).verdict == "inconclusive"


class SlowToProve(Learn):
    def _hand_over(self, job, engine, best):
        while self.receiver:
            job.clock.tick()


@pytest.mark.slow
def test_a_proof_that_is_not_finished_is_no_witness():
    with pytest.warns(UserWarning, match="not verified: the time limit"):
        assert u.check(queens(6), [SlowToProve()], time_limit=2).verdict == "inconclusive"


def test_an_invalid_proof_is_a_disagreement():
    report = u.check(queens(6), [Overconfident()], shrink=False)
    assert (report.verdict, report.proved, report.count) == ("disagree", False, None)
    assert "whose proof is invalid" in report.disagreements[0].text
