import functools
import json
import os
import time
from pathlib import Path

import pytest

import unriddle as u
from unriddle.models.queens import queens

# Version 1 of the format, for 4 queens, with the first of its two pieces counted as 1.
STORED = Path(__file__).with_name("checkpoint-1.json")


@pytest.mark.slow
def test_a_killed_count_resumes(cli, start):
    def done():
        return sum(
            count is not None for _, count in json.loads(Path("c.json").read_text())["pieces"]
        )

    arguments = "count", "queens", "13", "--checkpoint", "c.json"
    process = start(*arguments)
    while process.poll() is None and not (Path("c.json").exists() and done() > 5):
        time.sleep(0.01)
    process.kill()
    process.wait()
    before = done()
    assert cli(*arguments, "--workers", 2).stdout == "73712\n"
    assert 5 < before < done()


def test_a_stored_checkpoint_of_version_1_resumes():
    Path("c.json").write_bytes(STORED.read_bytes())
    assert u.count(queens(4), checkpoint="c.json") == 2
    stored, rewritten = (json.loads(path.read_text()) for path in (STORED, Path("c.json")))
    assert (rewritten["version"], rewritten["pieces"][0]) == (3, stored["pieces"][0])
    assert u.count(queens(4), checkpoint="c.json") == 2


def test_a_changed_class_attribute_is_noticed():
    class Settings:
        most = 1

    model = queens(5)
    model.add(u.predicate(lambda first: first <= Settings.most, model["q"][0]))
    assert u.count(model, checkpoint="c.json") == 4
    Settings.most = 2
    with pytest.raises(u.ModelError, match="different model"):
        u.count(model, checkpoint="c.json")


def test_a_checkpoint_of_something_else_is_refused_and_left_alone():
    def limited(most):
        model = queens(5)
        model.add(u.predicate(lambda first: first <= most, model["q"][0]))
        return model

    assert u.count(limited(1), checkpoint="c.json") == u.count(limited(1), checkpoint="c.json") == 4
    saved = Path("c.json").read_text()
    for other in limited(2), queens(5):
        with pytest.raises(u.ModelError, match="different model"):
            u.count(other, checkpoint="c.json")
    for text in saved.replace('"0x', '"0x1', 1), "my notes":
        Path("c.json").write_text(text)
        with pytest.raises(u.ModelError, match="not a checkpoint"):
            u.count(limited(1), checkpoint="c.json")
        assert Path("c.json").read_text() == text


NAME = "UNRIDDLE_TEST_MOST"


@pytest.mark.parametrize(
    "most",
    [lambda: Path("most.txt").read_text(), lambda: os.environ[NAME], lambda: os.getenv(NAME)],
    ids=["file", "environ", "getenv"],
)
@pytest.mark.parametrize("kind", ["predicate", "constraint"])
def test_a_function_is_known_by_its_answers(m, x, most, kind, monkeypatch):
    class AtMost(u.Constraint):
        def meaning(self, values):
            return sum(values) <= int(most())

    def count_with(text):
        Path("most.txt").write_text(text)
        monkeypatch.setenv(NAME, text)
        return u.count(m, checkpoint="c.json")

    m.add(AtMost(x) if kind == "constraint" else u.predicate(lambda v: sum(v) <= int(most()), x))
    assert count_with("1") == count_with("1") == 4
    saved = Path("c.json").read_text()
    with pytest.raises(u.ModelError, match="different model"):
        count_with("2")
    assert Path("c.json").read_text() == saved


@pytest.mark.slow
@pytest.mark.parametrize("is_loaded", [False, True])
def test_a_change_to_a_file_is_noticed_where_no_sample_would_show_it(m, is_loaded):
    @functools.cache
    def words():
        return Path("words.txt").read_text().split()

    digits = m.int_array("digits", 9, 0, 9)
    m.add(digits[:8] == 7, u.predicate(lambda v: "".join(map(str, v)) in words(), digits))
    Path("words.txt").write_text("777777771")
    if is_loaded:
        words()
    assert u.count(m, checkpoint="c.json") == u.count(m, checkpoint="c.json") == 1
    Path("words.txt").write_text("777777771 777777772")
    with pytest.raises(u.ModelError, match="different model"):
        u.count(m, checkpoint="c.json")


def test_a_file_that_a_function_writes_is_no_part_of_it(m, x):
    def logged(v):
        with Path("calls.log").open("a") as log:
            print(v, file=log)
        return v > 0

    m.add(u.predicate(logged, x[0]))
    assert u.count(m, checkpoint="c.json") == u.count(m, checkpoint="c.json") == 18


def test_a_checkpoint_that_a_function_names_is_no_part_of_it(m, x):
    name = "c.json"
    Path(name).touch()
    m.add(u.predicate(lambda v: v > 0 and bool(name), x[0]))
    assert u.count(m, checkpoint=name) == u.count(m, checkpoint=name) == 18


@pytest.mark.slow
def test_a_function_that_is_slow_on_values_that_other_rules_exclude_is_not_waited_for(m):
    x = m.int_var("x", 0, 10**6)
    m.add(x < 3, u.predicate(lambda v: v < 3 or time.sleep(600), x))
    options = {"solver": "backtrack", "checkpoint": "c.json", "time_limit": 60}
    assert u.count(m, **options) == u.count(m, **options) == 3
