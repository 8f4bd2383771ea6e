import shutil
import signal
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

QUEENS = """
from itertools import combinations
from unriddle import Model

def board(n: int = 5, reach: int = 99) -> Model:
    model = Model()
    q = model.int_array("q", n, 0, n - 1)
    for i, j in combinations(range(n), 2):
        model.add(q[i] != q[j], j - i > reach or abs(q[i] - q[j]) != j - i)
    return model
"""
IN_MINIZINC = """
int: n;
array[1..n] of var 0..n - 1: q;
constraint forall(i, j in 1..n where i < j)(q[i] != q[j] /\\ abs(q[i] - q[j]) != j - i);
"""


@pytest.fixture(autouse=True)
def files(in_a_scratch_folder):
    Path("my queens.py").write_text(QUEENS)
    Path("mine.py").write_text(QUEENS)


def test_the_second_takes_the_values_of_a_sweep(cli):
    done = cli("check", "queens", "n=4..6", "--same-as", "my queens.py:board", "--json")
    found = [(each["instance"]["n"], each["status"]) for each in done.records]
    assert found == [(4, "same"), (5, "same"), (6, "same")]


def test_a_difference_exits_with_4_and_is_drawn(cli):
    other = "'my queens.py' 6 reach=1"
    done = cli("check", "queens", 6, "--same-as", other, "--over", "q", "--svg", "w.svg", code=4)
    assert "different: only the second model" in done.stdout
    assert "diagonals" in done.stdout
    assert "<svg" in Path("w.svg").read_text()


@pytest.mark.parametrize(
    ("other", "code"), [("SEND + MORE = MONEY", 0), ("MORE+SEND == MONEY leading_zeros=true", 4)]
)
def test_the_second_may_be_an_equation(cli, other, code):
    cli("check", "send-more-money", "--same-as", other, "--solver", "backtrack", code=code)


def test_a_time_limit_exits_with_3(cli):
    done = cli("check", "queens", "--same-as", "queens", "--time-limit", 0, "--json", code=3)
    assert (done.records[0]["status"], done.records[0]["witness"]) == ("stopped", None)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["mine.py", "--marginals"], "leave out --marginals"),
        (["mine.py", "--workers", 2], "no --workers"),
        (["mine.py n=4..5"], "must be one instance"),
        (["mine.py", "--svg", "mine.py"], "already read"),
        (["'mine.py"], "not closed"),
        (["quens n=5"], "Did you mean 'queens'"),
    ],
)
def test_what_makes_no_sense_is_refused(cli, words, message):
    assert message in cli("check", "queens", 5, "--same-as", *words, code=2).stderr


@pytest.mark.skipif(not shutil.which("minizinc"), reason="it needs MiniZinc")
def test_minizinc_takes_the_values_or_the_data_that_it_lacks(cli):
    Path("a.mzn").write_text(IN_MINIZINC)
    Path("five.dzn").write_text("n = 5;")
    cli("check", "queens", "n=5", "--same-as", "a.mzn")
    cli("check", "a.mzn", "five.dzn", "--same-as", "a.mzn")
    cli("check", "mine.py", "--same-as", "a.mzn five.dzn")


def test_ctrl_c_gives_no_verdict(start):
    Path("slow.py").write_text(
        "import pathlib, time\nfrom unriddle import Model, predicate\n"
        "def wait(_):\n    pathlib.Path('begun').touch()\n    time.sleep(60)\n"
        "model = Model()\nmodel.add(predicate(wait, model.int_array('q', 8, 0, 7)))"
    )
    process = start("check", "queens", "--same-as", "slow.py", "--json")
    while not Path("begun").exists() and process.poll() is None:
        time.sleep(0.02)
    process.send_signal(signal.SIGINT)
    assert '"status": "stopped"' in process.communicate()[0]
    assert process.returncode == 130
