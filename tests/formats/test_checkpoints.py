import json
import time
from pathlib import Path

import pytest

import unriddle as u
from unriddle.models.queens import queens

# Version 1 of the format, for 4 queens, with the first of its two pieces counted as 1.
STORED = Path(__file__).with_name("checkpoint-1.json")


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
    assert (rewritten["version"], rewritten["pieces"][0]) == (2, stored["pieces"][0])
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
