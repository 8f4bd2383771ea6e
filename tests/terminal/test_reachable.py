"""`unriddle reachable`."""

from pathlib import Path

import pytest

from unriddle import Distances

ENDLESS = """
from unriddle import StateSpace, becomes, puzzle

@puzzle
def endless():
    space = StateSpace()
    n = space.int_var("n", 0, 10**15)
    space.start(n == 0)
    space.move("add 1", becomes(n, n + 1))
    return space
"""


def test_it_prints_and_draws_the_histogram_and_a_farthest_state(cli):
    lines = cli("reachable", "hanoi", 2, "--svg", "far.svg").stdout.splitlines()
    assert [line.split()[:2] for line in lines[:4]] == [[*"01"], [*"12"], [*"22"], [*"34"]]
    assert lines[5] == "a farthest state, at distance 3:" and "▄▄▄▄▄" in lines[7]
    assert lines[-1].startswith("9 states, 4 of them at the greatest distance, 3 (")
    assert "farthest" in Path("far.svg").read_text()


@pytest.mark.slow
def test_a_sweep_as_json(cli):
    one, two = cli("reachable", "hanoi", "n=1..2", "--json").records
    assert one["distances"] == {"0": 1, "1": 2} and one["farthest"]["peg"] in (["B"], ["C"])
    assert (two["status"], two["states"], two["reason"]) == ("complete", 9, None)
    assert {"solver", "seconds", "instance"} < set(two)


@pytest.mark.slow
def test_a_stopped_run_keeps_the_distances_that_it_finished(cli):
    Path("endless.py").write_text(ENDLESS)
    (record,) = cli("reachable", "endless.py", "--time-limit", 1, "--json", code=3).records
    assert (record["status"], record["states"], record["farthest"]) == ("stopped", None, None)
    assert record["distances"]["1"] == 1 and "time limit" in record["reason"]
    done = cli("reachable", "endless.py", "--time-limit", 1, code=3)
    assert "stopped, with " in done.stdout and "farthest" not in done.stdout


@pytest.mark.slow
def test_a_model_with_no_moves_is_refused(cli):
    assert "use count" in cli("reachable", "queens", code=2).stderr


def test_many_distances_are_put_in_ranges():
    lines = Distances(dict.fromkeys(range(30_001), 2)).picture().text().splitlines()
    assert len(lines) == 31
    assert lines[1].split()[:2] == ["1000–1999", "2000"]
    assert lines[-1].split()[:2] == ["30000", "2"]
