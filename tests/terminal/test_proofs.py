"""The verbs `prove` and `verify`, and the option `--prove`."""

import signal
import time
from pathlib import Path

import pytest


def picked(record):
    return [record[key] for key in ("status", "claim", "count", "objective")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("puzzle", "claim"),
    [
        (["queens", 3], ["unsatisfiable", "0", None]),
        (["queens", 6], ["solutions", "4", None]),
        (["golomb", 5], ["optimal", None, 11]),
        (["SEND + MORE = MONEY"], ["solutions", "1", None]),
    ],
)
def test_json(cli, puzzle, claim):
    assert picked(cli("prove", *puzzle, "-o", "p.gz", "--json").records[0]) == ["proved", *claim]
    (record,) = cli("verify", *puzzle, "--proof", "p.gz", "--json").records
    assert (picked(record), record["reason"]) == (["valid", *claim], None)


@pytest.mark.slow
def test_exit_codes(cli):
    cli("prove", "queens", 5, "-o", "p")
    assert "another model" in cli("verify", "queens", 6, "--proof", "p", code=2).stderr
    cli("verify", "queens", 5, "--proof", "p", "--time-limit", 0, code=3)
    Path("p").write_text(Path("p").read_text()[:-200])
    (record,) = cli("verify", "queens", 5, "--proof", "p", "--json", code=4).records
    assert (
        picked(record) == ["invalid", "solutions", None, None] and "cut short" in record["reason"]
    )
    Path("p").write_text("hello\n")
    assert "is not a proof" in cli("verify", "queens", 5, "--proof", "p", code=2).stderr


def test_a_projection_is_named(cli):
    cli("prove", "SEND + MORE = MONEY", "--over", "S,M", "-o", "p")
    verify = "verify", "SEND + MORE = MONEY", "--proof", "p"
    assert "--over S,M" in cli(*verify, code=2).stderr
    assert "told apart by S, M" in cli(*verify, "--over", "M,S").stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("prove queens n=4..5 -o p", "one instance"),
        ("prove queens -o nowhere/p", "a folder that exists"),
        ("prove queens -o -", "name a file"),
        ("prove queens -o p --solver cpsat", "cpsat writes no proofs"),
        ("unique queens --prove --solver backtrack", "backtrack writes no proofs"),
    ],
)
def test_bad_input(cli, words, message):
    assert message in cli(*words.split(), code=2).stderr
    assert not list(Path().iterdir())


@pytest.mark.slow
def test_a_stopped_or_interrupted_proof_leaves_no_file(cli, start):
    (record,) = cli("prove", "golomb", 13, "-o", "p", "--time-limit", 0.3, "--json", code=3).records
    assert picked(record) == ["stopped", None, None, None]
    process = start("prove", "golomb", "13", "-o", "p")
    time.sleep(2)
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130 and not list(Path().iterdir())


@pytest.mark.slow
def test_solve_and_unique_can_verify_first(cli):
    assert "objective 17, by a verified proof" in cli("solve", "golomb", 6, "--prove").stdout
    assert "by a verified proof" in cli("solve", "queens", 3, "--prove", code=1).stdout
    assert "proof" not in cli("solve", "queens", 30, "--prove").stdout  # The solution is its own.
    assert "4 solutions, by a verified" in cli("solve", "queens", 6, "--limit", 9, "--prove").stdout
    assert not cli("unique", "queens", "--prove", "--json", code=1).records[0]["proved"]
    (record,) = cli("unique", "sudoku", "--prove", "--json").records
    assert (record["status"], record["solver"], record["proved"]) == ("unique", "learn", True)
    (record,) = cli("solve", "queens", 6, "--all", "--prove", "--workers", 2, "--json").records
    assert (len(record["solutions"]), record["proved"]) == (4, True)
