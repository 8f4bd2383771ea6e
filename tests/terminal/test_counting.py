"""`--by`, `--marginals` and `--up-to-symmetry`."""

from pathlib import Path

import pytest

PARTY = """
from unriddle import Model, puzzle

@puzzle
def party():
    model = Model()
    hat = model.enum_dict("hat", ["Ann", "Bo"], ["red", "blue"])
    model.add(model.int_var("reds", 0, 1) == sum(each == "red" for each in hat.values()))
    model.symmetry(hat, values={"red": "blue", "blue": "red"})
    return model
"""


@pytest.fixture(autouse=True)
def party():
    Path("party.py").write_text(PARTY)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["party.py", "--by", "reds"], [[0, "1"], [1, "2"]]),
        (["party.py", "--by", "hat[Ann]"], [["red", "1"], ["blue", "2"]]),
        (["queens", 4, "--by", "q[1]"], [[0, "1"], [3, "1"]]),
        (["dominoes", 2, "--by", "sum(across)"], [[0, "1"], [2, "1"]]),
        (["grid-paths", 3, "--by", "len(path)"], [[5, "6"], [7, "4"], [9, "2"]]),
    ],
)
def test_a_distribution_as_json(cli, arguments, expected):
    (record,) = cli("count", *arguments, "--json").records
    assert record["distribution"] == expected
    assert int(record["count"]) == sum(int(count) for _, count in expected)


def test_marginals_as_json_and_as_a_picture(cli):
    (record,) = cli("count", "party.py", "--marginals", "--json", "--svg", "odds.svg").records
    hat = [["red", "1"], ["blue", "2"]]
    assert record["marginals"] == {"hat": [["Ann", hat], ["Bo", hat]], "reds": [[0, "1"], [1, "2"]]}
    assert "67%" in Path("odds.svg").read_text()


def test_a_position_is_read_with_its_number_of_mines(cli):
    Path("game.txt").write_text("1 5 2\r\n?, 1, ., -, F\r\n")
    assert cli("count", "minesweeper", "-f", "game.txt", "--marginals").stdout.split() == [
        "2", "mines:", "50%", "1", "50%", "0%", "*",
    ]  # fmt: skip


@pytest.mark.slow
def test_up_to_symmetry(cli):
    assert cli("count", "queens", "n=7..8", "--up-to-symmetry").stdout.split()[-1] == "18"
    (record,) = cli("solve", "queens", "--all", "--up-to-symmetry", "--json").records
    assert len(record["solutions"]) == 12
    (record,) = cli("check", "queens", 6, "--up-to-symmetry", "--json").records
    assert (record["verdict"], record["compared"], record["count"]) == ("agree", "classes", "1")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["count", "queens", "--by", "q"], '--by "q[0]"'),
        (["count", "queens", "--by", "q[8]"], "there is no q[8]"),
        (["count", "queens", "--by", "len(q)"], "len of a route"),
        (["count", "queens", "--by", "p"], "nothing is named 'p'"),
        (["count", "queens", "--marginals", "--up-to-symmetry"], "one at a time"),
        (["count", "queens", "--marginals", "--checkpoint", "saved"], "only a plain count"),
        (["count", "queens", "--svg", "chart.svg"], "add --by"),
        (["count", "party.py", "--up-to-symmetry"], "party.py:9 is false"),
        (["check", "party.py", "--up-to-symmetry"], "party.py:9 is false"),
    ],
)
def test_a_slip_is_named(cli, arguments, advice):
    assert advice in cli(*arguments, code=2).stderr


@pytest.mark.parametrize("option", ["--marginals", "--up-to-symmetry"])
def test_a_run_that_is_cut_short_gives_no_count(cli, option):
    (record,) = cli("count", "queens", 30, option, "--time-limit", 0.3, "--json", code=3).records
    assert (record["status"], record["count"]) == ("stopped", None)
    assert "marginals" not in record
