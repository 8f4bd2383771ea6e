import csv
import gc
import io
import signal
import time
import weakref
from pathlib import Path

import pytest
from samples import DROPS, Faulty

import unriddle as u
from unriddle.models.alphametic import alphametic
from unriddle.models.queens import queens


def test_a_fast_wrong_answer_never_wins_a_comparison():
    result = u.compare(
        {"=six": queens(6)},
        [DROPS, "backtrack", "backtrack:select=first_fail"],
        task="all",
        repeats=2,
    )
    assert [row.status for row in result.rows] == ["wrong", "complete", "complete"]
    assert result.rows[0].ratio is None
    assert min(row.ratio for row in result.rows[1:]) == 1
    rows = list(csv.DictReader(io.StringIO(result.to_csv())))
    assert (rows[2]["instance"], rows[2]["solver"], rows[2]["count"]) == (
        "'=six",
        "backtrack:select=first_fail",
        "4",
    )


@pytest.mark.slow
def test_a_comparison_keeps_its_limits():
    hangs = Faulty("hangs", lambda found: time.sleep(600))
    hoards = Faulty("hoards", lambda found: [b"x" * 2**30, time.sleep(600)])
    (hung,) = u.compare(queens(4), [hangs], time_limit=0.2).rows
    (fat,) = u.compare(queens(4), [hoards], memory_limit=900).rows
    assert (hung.status, hung.count, fat.status) == ("stopped", None, "stopped")
    assert "past the limit of 900" in fat.reason


@pytest.mark.slow
def test_compare_from_the_command_line(cli):
    solvers = "--solver", "backtrack", "--solver", "python-constraint"
    done = cli(
        "compare",
        "queens",
        "n=4..5",
        *solvers,
        "--repeats",
        1,
        "--plot",
        "p.png",
        "--csv",
        "c.csv",
        "--json",
    )
    assert [row["count"] for record in done.records for row in record["rows"]] == [
        "2",
        "2",
        "10",
        "10",
    ]
    assert Path("p.png").read_bytes().startswith(b"\x89PNG")
    assert len(Path("c.csv").read_text().splitlines()) == 5


class Reports(u.Backend):
    """It reports these events, and then hangs where no alarm can reach it, or gives up."""

    def __init__(self, name, *events, hangs=False):
        self.name, self.events, self.hangs = name, events, hangs

    def improve(self, job):
        for event in self.events:
            time.sleep(0.02)
            if isinstance(event, u.Bound):
                job.report(event)
            else:
                yield event
        if self.hangs:
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGALRM])
            time.sleep(600)
        raise u.LimitReached


@pytest.mark.slow
@pytest.mark.parametrize("hangs", [False, True])
def test_a_stopped_row_keeps_its_objective_its_bound_and_their_times(m, hangs):
    m.maximize(m.int_var("x", 0, 9))
    backend = Reports("slow", [2], u.Bound(-8), [5], hangs=hangs)
    result = u.compare(m, [backend], time_limit=1)
    (row,) = result.rows
    assert (row.status, row.objective, row.bound, row.ratio) == ("stopped", 5, 8, None)
    assert 0 < row.bound_seconds < row.objective_seconds
    history = result.histories["model 1", "slow"]
    assert [moment[1:] for moment in history] == [(None, 9), (2, 9), (2, 8), (5, 8)]
    assert next(csv.DictReader(io.StringIO(result.to_csv())))["bound"] == "8"


@pytest.mark.slow
@pytest.mark.parametrize("ask", [u.compare, u.check])
def test_a_bound_that_crosses_anothers_solution_is_a_disagreement(m, ask):
    m.minimize(m.int_var("x", 0, 9))
    (found,) = ask(m, [Reports("boasts", u.Bound(4)), Reports("finds", [3])]).disagreements
    assert "boasts claims that the objective cannot pass 4" in str(found)


@pytest.mark.slow
def test_instances_go_by_their_parameters_or_file(cli):
    models = [queens(4), queens(4), alphametic("A + A = B")]
    assert [row.instance for row in u.compare(models, "backtrack", repeats=1).rows] == [
        "queens n=4",
        "queens n=4 (2)",
        "alphametic text=A + A = B base=10 leading_zeros=False",
    ]
    Path("sizes.txt").write_text("4\n5\n")
    Path("q.fzn").write_text(u.export(queens(4), "flatzinc"))
    for words, names in [
        (["queens", 6], ["queens n=6"]),
        (["queens", "-f", "sizes.txt"], ["sizes.txt instance=1", "sizes.txt instance=2"]),
        (["q.fzn"], ["q.fzn"]),
    ]:
        done = cli("compare", *words, "--solver", "backtrack", "--repeats", 1, "--json")
        assert [record["rows"][0]["instance"] for record in done.records] == names


@pytest.mark.slow
def test_the_plot_has_a_cactus_and_each_objective_against_time(cli):
    solvers = "--solver", "backtrack", "--solver", "learn"
    done = cli("compare", "golomb", "n=4..5", *solvers, "--repeats", 1, "--plot", "p.svg")
    assert "bound" in done.stdout.splitlines()[0]
    plot = Path("p.svg").read_text()
    assert plot.count("Cactus plot") == 1 and plot.count("objective, and bound") == 2


def test_a_row_has_every_objective(m, x):
    m.maximize(x[0])
    m.prefer(x[0] < 2, weight=7)
    result = u.compare(m, ["backtrack"], repeats=1)
    assert result.rows[0].objectives == [2, 7] and "2 then 7" in result.to_csv()


@pytest.mark.parametrize("backend", ["backtrack", "learn", "cpsat", "frontier", "auto"])
def test_any_back_end_can_be_given_a_name(backend):
    (row,) = u.compare(queens(4), [f"{backend}:name=1e3 & co"], repeats=1).rows
    assert (row.solver, row.count) == ("1e3 & co", 2)


@pytest.mark.slow
def test_cpsat_keeps_to_its_own_search_unless_it_is_asked_not_to():
    solvers = ["cpsat", "cpsat:use_lns=true"]
    rows = u.compare(u.load("golomb", 14), solvers, time_limit=0.5).rows
    assert ["share_of_time_before_lns" in row.settings for row in rows] == [False, True]


def test_a_stream_of_models_is_not_held_in_memory():
    built, held = [], []

    def models():
        for _ in range(6):
            gc.collect()
            held.append(sum(each() is not None for each in built))
            built.append(weakref.ref(model := queens(4)))
            yield model

    u.compare(models(), ["backtrack"], repeats=1)
    assert held[-1] <= 2
