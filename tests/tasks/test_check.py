"""Faulty back ends are caught and named, by `check` and by `compare`."""

import itertools
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from samples import DROPS, Faulty

import unriddle as u
from unriddle.crosscheck import parallel, reports
from unriddle.models.golomb import golomb
from unriddle.models.keypad import keypad
from unriddle.models.queens import queens
from unriddle.solvers.backtrack import Backtrack


class Complacent(Backtrack):
    name = "complacent"

    def improve(self, job):
        return itertools.islice(super().improve(job), 1)


class Miscounter(Backtrack):
    name = "miscounter"

    def count(self, job):
        return super().count(job) + 1


class HastyCpSat(u.Backend):
    """Lists with presolve free to discard solutions, which CP-SAT still reports as complete."""

    name = "hasty"

    def solutions(self, job):
        from unriddle.solvers.cpsat.running import Session

        return Session(job, {"keep_all_feasible_solutions_in_presolve": False}).every()


class Even(u.Constraint):
    def meaning(self, values):
        return sum(values) % 2 == 0

    def decompose(self):
        return (sum(self.args) % 2 == 0) & (sum(self.args) != 4)


@pytest.mark.parametrize(
    ("backend", "words"),
    [
        (DROPS, "lacks a solution"),
        (Faulty("repeats", lambda found: found + found[:1]), "repeated a solution"),
        (Faulty("invents", lambda found: [*found, [0] * 6]), "false solution"),
        (Faulty("denies", lambda found: []), "claims no solution"),
        (Miscounter(), "counted 5 solutions, but listed 4"),
    ],
)
def test_a_wrong_answer_is_caught_and_named(backend, words):
    report = u.check(queens(6), [backend, "backtrack"], shrink=False)
    (disagreement,) = report.disagreements
    assert (report.verdict, report.count, disagreement.culprit) == ("disagree", None, backend.name)
    assert words in disagreement.text


def test_a_false_optimum_is_caught():
    (found,) = u.check(golomb(5), [Complacent(), "backtrack"], shrink=False).disagreements
    assert found.culprit == "complacent"
    assert found.solution["marks"][-1] == 11


@pytest.mark.slow
def test_a_crash_and_a_hang_are_rows_of_the_report():
    crashes = Faulty("crashes", lambda found: os._exit(9))
    hangs = Faulty("hangs", lambda found: time.sleep(600))
    raises = Faulty("raises", lambda found: 1 / 0)
    with pytest.warns(UserWarning, match="the verdict does not cover it"):
        report = u.check(
            queens(6), [crashes, hangs, raises, "backtrack", "python-constraint"], time_limit=4
        )
    assert [row.status for row in report.solvers] == [
        "failed",
        "stopped",
        "failed",
        "complete",
        "complete",
    ]
    assert (report.verdict, report.compared, report.count) == ("inconclusive", "solutions", 4)
    with pytest.warns(UserWarning, match="the verdict does not cover it"):
        assert u.check(queens(6), [crashes, "backtrack"]).verdict == "inconclusive"


def test_a_partial_result_can_refute_a_complete_one():
    def then_stop(found):
        yield from found[::-1][:2]
        raise u.LimitReached

    report = u.check(queens(6), [DROPS, Faulty("partial", then_stop)], shrink=False)
    assert [each.culprit for each in report.disagreements] == ["drops"]


def test_sets_too_large_to_keep_are_still_told_apart(monkeypatch):
    monkeypatch.setattr(reports, "_MOST_VALUES_KEPT", 200)
    (found,) = u.check(queens(9), [DROPS, "backtrack"], shrink=False).disagreements
    assert found.culprit == "drops"
    assert found.solution is not None


def test_a_faulty_decomposition_is_named():
    model = u.Model()
    model.add(Even(model.int_array("x", 2, 0, 3)))
    report = u.check(model, ["backtrack", "exhaustive"])
    assert "the decomposition of Even is wrong" in report.disagreements[0].text
    assert [type(condition) for condition in report.minimal.conditions] == [Even]


def test_a_real_fault_of_cpsat_is_caught():
    report = u.check(queens(8), [HastyCpSat(), "backtrack"], shrink=False)
    assert [each.culprit for each in report.disagreements] == ["hasty"]


def test_back_ends_that_must_list_too_many_are_stopped_and_the_counts_compared():
    report = u.check(keypad(100), ["backtrack", "frontier", "python-constraint"])
    assert (report.verdict, report.compared) == ("agree", "count")
    assert report.solvers[2].reason == "too many solutions to list"
    assert u.check(keypad(100), ["backtrack", "python-constraint"]).compared == "satisfiability"


@pytest.mark.slow
def test_a_disagreement_shrinks_to_a_file_that_shows_it(cli):
    Path("faulty.py").write_text(
        "from unriddle import Model, puzzle, specialist\n"
        "from unriddle.solvers.backtrack import Backtrack\n"
        "class Drops(Backtrack):\n"
        "    name, counts_without_listing = 'drops', False\n"
        "    def solutions(self, job):\n"
        "        found = list(super().solutions(job))\n"
        "        return iter(found[:-1] if '%' in str(job.model.conditions) else found)\n"
        "model = Model()\n"
        "x = model.int_array('x\"\\n', 10, 0, 2)\n"
        "model.add(x[i] + k * x[i - 1] != 2 for i in range(10) for k in (1, 3, 5) if i + k > 1)\n"
        "model.add((x[3] + x[4]) % 3 != 1)\n"
        "from unriddle import check\n"
        "report = check(model, [Drops(), 'backtrack'])\n"
        "open('shrunk.py', 'w').write(report.reproducer)\n"
        "print(len(model.rules), len(report.minimal.rules), len(report.minimal.variables))\n"
    )
    run = [
        subprocess.check_output([sys.executable, name], text=True)
        for name in ("faulty.py", "shrunk.py")
    ]
    before, constraints, variables = map(int, run[0].split())
    assert (before, constraints) == (30, 1)
    assert variables <= 1
    assert run[1].startswith("disagree\ndrops")
    assert cli("check", "shrunk.py", "--solver", "backtrack", "--solver", "exhaustive")


def test_there_is_no_agreement_without_each_back_end_that_was_named(cli):
    class Broken(u.Backend):
        name = "broken"

        def solutions(self, job):
            raise RuntimeError("out of order")

    with pytest.warns(UserWarning, match="broken failed.*out of order"):
        report = u.check(queens(5), ["backtrack", "exhaustive", Broken()])
    assert (report.verdict, [row.name for row in report.absent]) == ("inconclusive", ["broken"])
    assert not report
    absent = "gecode:program=./none"
    named = [f"--solver={name}" for name in ("backtrack", "exhaustive", absent)]
    done = cli("check", "queens", 5, *named, code=3)
    assert done.stdout.splitlines()[-1].startswith("inconclusive: those that answered agree on 10")
    assert f"but {absent}" in done.stdout.splitlines()[-1]
    assert "the verdict does not cover it" in done.stderr
    assert cli("check", "queens", 5, *named, "--json", code=3).records[0]["absent"] == [absent]


@pytest.mark.slow
@pytest.mark.parametrize(
    "straggler", ["exhaustive", Faulty("hangs", lambda found: time.sleep(600))]
)
def test_a_straggler_is_stopped_once_two_agree_on_every_solution(straggler, monkeypatch):
    monkeypatch.setattr(parallel, "_SECONDS_AFTER_AGREEMENT", 0.3)
    monkeypatch.setattr(parallel, "_SHARE_AFTER_AGREEMENT", 0)
    model = u.Model()
    model.add(x == 9 for x in model.int_array("x", 12, 0, 9))
    report = u.check(model, ["backtrack", "frontier", straggler], time_limit=100)
    assert (report.verdict, report.compared, report.count) == ("agree", "solutions", 1)
    assert report.solvers[2].reason == "others had already agreed on every solution"


class TellsItsPriority(u.Backend):
    def solutions(self, job):
        time.sleep(0.5)  # Its priority is set just after it starts.
        raise u.Declined(f"nice {os.nice(0)}")


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*declined")
@pytest.mark.parametrize(("model", "lowered"), [(queens(4), False), (golomb(4), True)])
def test_those_likely_to_prove_an_optimum_get_priority(model, lowered, monkeypatch):
    monkeypatch.setattr(parallel, "_SECONDS_BEFORE_A_PROOF", 600)  # A proof lowers them too.
    report = u.check(model, ["backtrack", "learn", TellsItsPriority()])
    assert report.solvers[2].reason == f"nice {min(os.nice(0) + 8 * lowered, 19)}"
