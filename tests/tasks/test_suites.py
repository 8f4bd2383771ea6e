import shutil
from pathlib import Path

import pytest

import unriddle as u


def run(text, **options):
    Path("suite").write_bytes(text.encode())
    return u.compare(suite="suite", solvers=["backtrack"], repeats=1, **options)


def answers(result):
    return [(row.problem, row.instance, row.count) for row in result.rows]


def test_a_line_is_as_on_the_command_line():
    Path("data").mkdir()
    for n in 10, 5:
        Path(f"data/{n}.txt").write_text(str(n))
    text = "\ufeff#Mine\r\n\r\nQueens n = 4..5 # small\r\n\t“A + A = B”\r\nqueens -f data/*.txt"
    assert answers(run(text)) == [
        ("queens", "queens n=4", 2),
        ("queens", "queens n=5", 10),
        ("alphametic", "alphametic text=A + A = B", 4),
        ("queens", "queens data/5.txt", 10),
        ("queens", "queens data/10.txt", 724),
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("quens 8", "Did you mean 'queens'"),
        ("queens m=8", "no parameter 'm'"),
        ("queens n=-1", ""),
        ("queens -f lost.txt", "cannot read lost.txt"),
        ("queens -f", "needs a value"),
        ("queens 5 --seed 1", "give --seed to the command"),
        ('"A + A = B', "closing quotation"),
        ("queens n=3..5", "line 1 has queens n=4 too"),
        ("faulty.py", "ZeroDivisionError"),
    ],
)
def test_a_bad_line_is_named_before_anything_runs(line, message):
    Path("faulty.py").write_text("from unriddle import *\n@puzzle\ndef faulty(): 1 / 0")
    with pytest.raises(u.ModelError, match=f"^suite, line 3: .*{message}"):
        run(f"queens 4\n\n{line}\n", store="s")
    assert not Path("s").exists()


def test_the_task_best_suits_problems_with_and_without_an_objective():
    rows = run("queens 30\ngolomb 5", task="best").rows
    assert [(x.task, x.satisfiable, x.objective) for x in rows] == [
        ("solve", True, None),
        ("optimum", True, 11),
    ]


def test_an_empty_suite_is_refused():
    with pytest.raises(u.ModelError, match="names no puzzle"):
        run("# Nothing yet\n")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("minizinc"), reason="MiniZinc is not installed")
def test_python_and_minizinc_go_together(cli):
    Path("up.mzn").write_text("int: n; var 1..n: x; var 1..n: y; constraint x < y;")
    for n in 3, 4:
        Path(f"{n}.dzn").write_text(f"n = {n};")
    assert answers(run("up.mzn *.dzn\nqueens 4", store="s")) == [
        ("up.mzn", "up.mzn 3.dzn", 3),
        ("up.mzn", "up.mzn 4.dzn", 6),
        ("queens", "queens n=4", 2),
    ]
    assert "already read" in cli("compare", "--suite", "suite", "--csv", "3.dzn", code=2).stderr
    cli("compare", "queens", "n=4..4", "--store", "s", "--solver", "backtrack", "--repeats", 1)
    assert len(u.Comparison.load("s").runs) == 3
    Path("4.dzn").write_text("n = 5;")
    done = cli("compare", "--suite", "suite", "--store", "s", code=2)
    assert "up.mzn 4.dzn on a different model" in done.stderr
