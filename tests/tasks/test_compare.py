import csv
import io
import time
from pathlib import Path

import pytest
from samples import DROPS, Faulty

import unriddle as u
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


def test_a_comparison_keeps_its_limits():
    hangs = Faulty("hangs", lambda found: time.sleep(600))
    hoards = Faulty("hoards", lambda found: [b"x" * 2**30, time.sleep(600)])
    (hung,) = u.compare(queens(4), [hangs], time_limit=0.2).rows
    (fat,) = u.compare(queens(4), [hoards], memory_limit=900).rows
    assert (hung.status, hung.count, fat.status) == ("stopped", None, "stopped")
    assert "past the limit of 900" in fat.reason


def test_compare_from_the_command_line(cli):
    pytest.importorskip("matplotlib")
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
