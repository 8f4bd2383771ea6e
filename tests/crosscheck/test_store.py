import json
import os
import shutil
import signal
import tempfile
import time
from pathlib import Path

import pytest
from samples import DROPS, Faulty

import unriddle as u
from unriddle.models.golomb import golomb
from unriddle.models.queens import queens

#: As the first version of the format has it, for the models and limits of `stored`.
SPECIMEN = Path(__file__).with_name("store-1.jsonl")


def stored(models=None, solvers=("backtrack", "learn"), **options):
    models = models or [queens(6), golomb(4)]
    return u.compare(models, solvers, **{"store": "s", "repeats": 1} | options)


@pytest.fixture
def text():
    shutil.copy(SPECIMEN, "s")
    return SPECIMEN.read_text()


def test_the_first_version_opens_and_resumes(text):
    assert [(row.count, row.objective) for row in u.Comparison.load("s").rows] == [
        *[(4, None)] * 2,
        *[(None, 6)] * 2,
    ]
    assert stored() and Path("s").read_text() == text


def test_a_store_gives_back_all_that_was_put_in():
    huge = u.Model()
    huge.maximize(huge.int_var("x", 10**5000, 10**5000 + 1))
    made = stored({"é\n": huge, "q": queens(5)}, ["backtrack:select=first_fail"], seeds=2)
    loaded = u.Comparison.load("s")
    assert loaded.runs == made.runs and loaded.rows == made.rows
    assert loaded.rows[0].objective == 10**5000 + 1
    assert loaded.rows[1].settings == {"select": "first_fail"}
    record = json.loads(Path("s").read_text().splitlines()[-1])
    assert (record["version"], record["seed"], record["time_limit"]) == (1, 1, 20)
    assert record["machine"]["unriddle"] == u.__version__ and len(record["fingerprint"]) == 64


def test_only_what_is_missing_is_run(text):
    result = stored([queens(6)], ["backtrack", "frontier"], seeds=2, repeats=2)
    new = [json.loads(line) for line in Path("s").read_text().removeprefix(text).splitlines()]
    assert [(run["solver"][0], run["seed"], run["repeat"]) for run in new] == [
        ("b", 0, 2),
        *[(solver, seed, n) for solver, seed in [("f", 0), ("b", 1), ("f", 1)] for n in (1, 2)],
    ]
    assert [row.solver for row in result.rows] == ["backtrack", "learn", "frontier"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_new_answer_is_checked_against_a_stored_one(order):
    for solver in [DROPS, "backtrack"][::order]:
        result = stored([queens(6)], [solver], task="all")
    for each in result, u.Comparison.load("s"), u.Comparison.load("s", solvers=["drops"]):
        assert each.status == "disagree" and each.scores["drops"]["solved"] == 0
        assert {row.solver for row in each.rows if row.status != "complete"} == {"drops"}
        assert "DISAGREE" in each.report("latex")


def test_stored_sets_of_one_size_are_still_told_apart():
    for solver in DROPS, Faulty("skips", lambda found: found[1:]):
        result = stored([queens(6)], [solver], task="all")
    assert [row.status for row in result.rows] == ["disputed"] * 2


def changed(change):
    model = golomb(4)
    change(model, model["marks"])
    return {"queens n=7": queens(7), "golomb n=4": model}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"time_limit": 5}, "a time limit of 20 seconds: give that limit"),
        ({"memory_limit": 500}, "no memory limit"),
        ({"task": "solve"}, "queens n=6 with the task count"),
        ({"solvers": ["frontier:name=learn"]}, "runs of learn that are called learn"),
        ({"models": changed(lambda m, x: m.add(x[1] != 1))}, "golomb n=4 on a different model"),
        ({"models": changed(lambda m, x: m.search(x, choose="max"))}, "different model"),
        ({"models": changed(lambda m, x: m.prefer(x[1] == 1))}, "different model"),
    ],
)
def test_what_would_not_be_comparable_is_refused_before_anything_runs(text, options, message):
    with pytest.raises(u.ModelError, match=message):
        stored(seeds=2, **options)
    assert Path("s").read_text() == text


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"seed": 0', '"seed": 0 0', "damaged"),
        ('"seed": 0', '"seed": true', "its seed is"),
        ('"seed": 0, ', "", "its seed is missing"),
        ('"seconds": ', '"seconds": -', "its seconds"),
        ('"complete"', '"done"', "its status"),
        ('"history": []', '"history": [[1, 2]]', "its history"),
        ('"version": 1', '"version": 2', "upgrade"),
        ('"time_limit": 20', '"time_limit": 30', "separate stores"),
        ('{"format": "unriddle run"', "\xff\0", "no run"),
    ],
)
def test_damage_is_named_by_its_line_and_nothing_is_lost(text, old, new, message):
    lines = text.splitlines(keepends=True)
    lines[1] = lines[1].replace(old, new)
    Path("s").write_bytes(damaged := "".join(lines).encode("latin-1"))
    for use in stored, lambda: u.Comparison.load("s"):
        with pytest.raises(u.ModelError, match=f"^s, line 2: .*{message}"):
            use()
    assert Path("s").read_bytes() == damaged


@pytest.mark.parametrize("end", ["\r", "", "#"])
@pytest.mark.parametrize("start", ["", '{"format": "unriddle run", "ver'])
def test_runs_that_share_a_last_line_are_not_taken_for_one_half_saved(text, start, end):
    Path("s").write_bytes(joined := (start + text.replace("\n", end)).encode())
    with pytest.raises(u.ModelError, match="line 1: this run is damaged"):
        stored()
    assert Path("s").read_bytes() == joined


def test_another_file_is_not_taken_for_a_store():
    Path("s").write_text("my notes")
    with pytest.raises(u.ModelError, match="line 1: this is no run"):
        stored()
    assert Path("s").read_text() == "my notes"


@pytest.mark.parametrize("kept", [1, 30, -2])
def test_a_run_that_was_half_saved_is_made_again(text, kept):
    *whole, last = text.splitlines(keepends=True)
    Path("s").write_text("".join(whole) + last[:kept])
    with pytest.warns(UserWarning, match="line 4: this run was only half saved"):
        stored()
    assert Path("s").read_text().startswith("".join(whole))
    assert len(u.Comparison.load("s").runs) == 4


def test_a_store_survives_an_editor(text):
    Path("s").write_text(text.replace("\n", "\r\n\r\n").strip(), "utf-8-sig", newline="")
    stored([queens(4)], ["learn"])
    assert len(u.Comparison.load("s").runs) == 5


def test_what_says_nothing_of_a_back_end_is_not_stored():
    killed = Faulty("killed", lambda found: os.kill(os.getpid(), signal.SIGKILL))
    exits = Faulty("exits", lambda found: os._exit(7))
    result = stored([queens(4)], [killed, exits, "gecode:program=absent"])
    assert [row.status for row in result.rows] == ["failed", "failed", "declined"]
    assert [run.solver for run in u.Comparison.load("s").runs] == ["exits"]
    assert "exits failed on 1 instance, such as queens n=4" in u.Comparison.load("s").report(
        "latex"
    )
    with pytest.warns(UserWarning, match="exits has failed runs in the store"):
        stored([queens(4)], [exits])


def test_a_stored_model_under_another_name_is_the_same_instance(text):
    with pytest.warns(UserWarning, match="six is the same model as queens n=6"):
        result = stored({"six": queens(6), "again": queens(6)}, ["learn", "frontier"])
    assert [row.instance for row in result.rows] == ["queens n=6"] * 3 + ["again"] * 2
    assert len(u.Comparison.load("s").runs) == 4 + 1 + 2


def test_a_dispute_ends_when_one_side_is_left_out():
    class Boasts(u.Backend):
        counts_without_listing = True

        def count(self, job):
            return 999

    assert stored([queens(6)], ["learn", "frontier", Boasts()]).scores["learn"]["solved"] == 0
    rest = u.Comparison.load("s", solvers=["learn", "frontier"])
    assert (rest.scores["learn"]["solved"], rest.disagreements) == (1, [])


def test_another_process_on_the_store_is_noticed():
    def meanwhile():
        stored([queens(4)], ["learn"])
        return queens(5)

    with pytest.warns(UserWarning, match="another process is adding"):
        stored({"five": meanwhile}, ["learn"])
    assert len(u.Comparison.load("s").runs) == 2


def test_what_was_done_is_kept_when_the_work_breaks_off():
    def lost():
        raise u.LimitReached("the cluster has gone")

    result = u.compare({"four": queens(4), "five": lost}, ["learn"], repeats=1)
    assert (result.status, result.reason) == ("stopped", "the cluster has gone")
    assert [row.count for row in result.rows] == [2]


def test_a_run_that_is_killed_leaves_no_temporary_file():
    def litter(found):
        Path("where").write_text(tempfile.mkdtemp())
        os._exit(1)

    u.compare(queens(4), [Faulty("litters", litter)])
    assert not Path(Path("where").read_text()).exists()


@pytest.mark.slow
def test_a_run_goes_on_and_is_stored_while_the_next_model_is_built():
    class Talkative(u.Backend):
        def improve(self, job):
            for value in range(100):  # More than a pipe holds.
                yield [value] * len(job.model.variables)

    def model(after=None):
        deadline = time.monotonic() + 60
        while after and not Path(after).exists():
            assert time.monotonic() < deadline
            time.sleep(0.01)
        (wide := u.Model()).maximize(wide.int_array("x", 5000, 0, 99)[0])
        return wide

    builds = iter([None, "s"])  # It is built once to be checked, and once to be run.
    models = {"first": model, "second": lambda: model(after=next(builds))}
    result = stored(models, [Talkative()], workers=2)
    assert [(row.status, row.objective) for row in result.rows] == [("complete", 99)] * 2


@pytest.mark.slow
def test_the_command_resumes_on_workers_after_it_is_killed(cli, start):
    Path("suite").write_text("queens n=4..9\ngolomb n=4..6\n")
    words = ["compare", "--suite", "suite", "--store", "s", "--seeds", "2", "--solver", "learn"]
    process = start(*words, "--workers", "2")
    while not (Path("s").exists() and Path("s").read_text().count("\n") > 2):
        assert process.poll() is None
        time.sleep(0.005)
    process.kill()
    process.wait()
    assert len(u.Comparison.load("s").runs) < 54
    done = cli(*words, "--solver", "backtrack:name=plain", "--workers", 2, "--json")
    assert [int(each["rows"][1]["count"]) for each in done.records[:6]] == [2, 10, 4, 40, 92, 352]
    (record,) = cli("report", "s", "--json").records
    assert record["runs"] == 9 * 2 * 2 * 3
    assert {name: x["solved"] for name, x in record["scores"].items()} == {"learn": 9, "plain": 9}
    assert sum(x["borda"] for x in record["scores"].values()) == pytest.approx(9)
