import shutil
from itertools import combinations
from pathlib import Path

import pytest

import unriddle as u
from unriddle.models.queens import queens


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
        ("queens 5 --seed 1", "--seed is no part of a puzzle"),
        ('"A + A = B', "quotation is not closed"),
        ("queens n=3..5", "queens n=4 is already on line 1"),
        ("faulty.py", "ZeroDivisionError"),
    ],
)
def test_a_bad_line_is_named_before_anything_runs(line, message):
    Path("faulty.py").write_text("from unriddle import *\n@puzzle\ndef faulty(): 1 / 0")
    with pytest.raises(u.ModelError, match=f"^suite, line 3: .*{message}"):
        run(f"queens 4\n\n{line}\n", store="s")
    assert not Path("s").exists()


def test_files_may_lie_beside_the_suite():
    Path("there/queens").mkdir(parents=True)
    Path("there/mine.py").write_text("from unriddle.models.queens import queens")
    for n in 4, 5, 6:
        Path(f"there/n{n}.txt").write_text(str(n))
    Path("there/suite").write_text("queens -f n[45].txt\nmine.py:queens 6")
    assert answers(u.compare(suite="there/suite", solvers=["backtrack"], repeats=1)) == [
        ("queens", "queens there/n4.txt", 2),
        ("queens", "queens there/n5.txt", 10),
        ("queens", "there/mine.py:queens n=6", 4),
    ]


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
    Path("4.dzn").write_text("% Four\nn  = 4;\n")
    assert len(run("up.mzn 4.dzn", store="s").runs) == 1
    with Path("up.mzn").open("a") as model:  # Only another solver would notice this.
        model.write("solve :: restart_luby(9) satisfy;")
    done = cli("compare", "--suite", "suite", "--store", "s", code=2)
    assert "up.mzn 4.dzn on a different model" in done.stderr


def pairs(n, slack=0):
    """Queens again. With slack, it lacks the rules between the last rows and the others."""
    model = u.Model()
    q = model.int_array("q", n, 0, n - 1)
    rows = combinations(range(n - slack), 2)
    model.add((q[i] != q[j]) & (abs(q[i] - q[j]) != j - i) for i, j in rows)
    return model


def test_two_models_stand_side_by_side_and_one_can_be_added_later():
    options = {"solvers": ["backtrack"], "repeats": 1, "store": "s"}
    u.compare([queens(4), queens(5)], **options)
    result = u.compare([queens(4), queens(5)], versus=pairs, **options)
    assert [(row.model, row.count) for row in result.rows] == [
        (model, count) for count in (2, 10) for model in ("", "pairs")
    ]
    assert sum(row.ratio == 1 for row in result.rows) == 2
    assert list(u.Comparison.load("s").scores) == ["backtrack", "backtrack (pairs)"]


def test_two_models_may_differ_in_their_counts_but_not_on_whether_there_is_a_solution():
    loose = {"loose": lambda n: pairs(n, slack=1)}
    with pytest.warns(UserWarning, match="n=4: its models have different numbers"):
        assert u.compare(queens(4), ["backtrack"], versus=loose, repeats=1)
    result = u.compare(queens(3), ["backtrack"], versus=loose, repeats=1, task="solve")
    assert [row.status for row in result.rows] == ["disputed"] * 2
    assert "its models differ" in result.disagreements[0]


@pytest.mark.parametrize("task", ["count", "all", "solve"])
def test_a_count_of_none_is_checked_against_another_model(task):
    loose = {"loose": lambda n: pairs(n, slack=1)}
    assert u.compare(queens(3), ["frontier"], versus=loose, repeats=1, task=task).disagreements


def test_a_model_that_only_one_problem_has_is_scored_only_there():
    Path("mine.py").write_text("from unriddle.models.queens import queens")
    record = run("queens 4 --versus mine.py\ngolomb 3").to_dict()
    assert list(record["scores"]) == ["backtrack"]
    assert list(record["problems"]["queens"]["scores"]) == ["backtrack", "backtrack (mine.py)"]
    with pytest.raises(u.ModelError, match="queens does not minimise or maximise as golomb"):
        run("golomb 3 --versus queens")
