import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import scripted

import unriddle as u

# Worked by hand from scripted.SCRIPT. A run that does not finish counts as 2,000 s.
#
#        low        high       some              tie
# A      100        7          300, or nothing   5
# B      300        8          100               5
# C      4          600        nothing           nothing
#
# The points of the one before the colon, against each of the others in turn:
#
# A:     3/4 + 1    0 + 0      1/8 + 1/2         1/2 + 1
# B:     1/4 + 1    1 + 0      7/8 + 1           1/2 + 1
# C:     0 + 0      1 + 1      0 + 0             0 + 0
BY_HAND = {
    "A": {"solved": 1.5, "par2": (100 + 2000 + 1150 + 2000) / 4, "borda": 3.875},
    "B": {"solved": 2, "par2": (300 + 2000 + 100 + 2000) / 4, "borda": 5.625},
    "C": {"solved": 1, "par2": (2000 + 600 + 2000 + 2000) / 4, "borda": 2},
}


def about(scores):
    """A run takes a moment more than its script says."""
    return {name: pytest.approx(score, rel=0.01) for name, score in scores.items()}


def test_the_scores_are_those_worked_by_hand():
    record = scripted.run(None, "ABC").to_dict()
    assert (record["runs"], record["disagreements"]) == (24, [])
    assert record["scores"] == about(BY_HAND)
    best = {"solved": 3, "par2": (100 + 600 + 100 + 2000) / 4}
    assert {x: record["virtual_best"][x] for x in best} == pytest.approx(best, rel=0.01)
    assert record["problems"]["plain"]["scores"] == about(
        {
            "A": {"solved": 0.5, "par2": 1150, "borda": 0.625},
            "B": {"solved": 1, "par2": 100, "borda": 1.875},
            "C": {"solved": 0, "par2": 2000, "borda": 0},
        }
    )


@pytest.mark.slow
def test_a_killed_experiment_resumes_takes_a_back_end_and_scores_as_an_unbroken_one(cli):
    killed = subprocess.run([sys.executable, scripted.__file__, "s", "AB", "7"], check=False)
    assert killed.returncode == -signal.SIGKILL
    before = Path("s").read_bytes()
    assert len(u.Comparison.load("s").runs) == 6
    scripted.run("s", "AB")
    scripted.run("s", "C")
    made = Path("log").read_text().splitlines()
    assert len(set(made)) == 24 and len(made) == 25 and made[6] == made[7]
    assert Path("s").read_bytes().startswith(before)
    (record,) = cli("report", "s", "--json").records
    assert (record["runs"], record["disagreements"]) == (24, [])
    assert record["scores"] == about(scripted.run("unbroken", "ABC").scores)
    assert record["scores"] == about(BY_HAND)


def test_one_run_that_times_out_leaves_the_others():
    (row,) = (each for each in scripted.run(None, "A", repeats=2).rows if each.instance == "some")
    assert (row.status, row.count, row.seeds, row.repeats, row.finished) == ("complete", 3, 2, 3, 2)
    assert row.seconds == pytest.approx((300 + 1000) / 2, rel=0.01)
    assert row.reason.startswith("2 of 3 runs finished")


def test_a_repeat_that_times_out_is_followed_by_the_next(m, x):
    class Flaky(u.Backend):
        def solutions(self, job):
            with Path("tries").open("a") as tries:
                tries.write("x")
            if Path("tries").read_text() == "xx":
                raise u.LimitReached
            yield [0, 0, 0]

    result = u.compare(m, [Flaky()], task="solve")
    assert [run.status for run in result.runs] == ["complete", "stopped", "complete"]
    assert result.scores["Flaky"]["solved"] == pytest.approx(2 / 3)


def test_an_instance_that_a_back_end_lacks_is_unsolved_and_the_report_says_so():
    scripted.run("s", "AB", seeds=1)
    lines = Path("s").read_text().splitlines(keepends=True)
    Path("s").write_text("".join(lines[1:]))
    assert json.loads(lines[0])["solver"] == "A"
    result = u.Comparison.load("s")
    assert result.scores["A"]["solved"] == 1
    assert "A has no run on 1 instance" in result.report()


def test_the_scores_by_problem_add_up_though_a_back_end_lacks_a_problem():
    scripted.run("s", "AB", seeds=1)
    lines = Path("s").read_text().splitlines(keepends=True)
    Path("s").write_text("".join(x for x in lines if '"plain"' not in x or '"B"' in x))
    record = u.Comparison.load("s").to_dict()
    parts = [each["scores"]["B"]["borda"] for each in record["problems"].values()]
    assert parts == pytest.approx([1 / 4 + 1 + 1 / 2, 1], rel=0.01)
    assert record["scores"]["B"]["borda"] == pytest.approx(sum(parts))
