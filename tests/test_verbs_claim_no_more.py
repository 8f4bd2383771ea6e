"""A verb claims no more than it knows, ignores no option in silence, and destroys no file."""

import copy
import json
import stat
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import pytest

import unriddle as u
from unriddle.models.queens import queens

LATIN = """
from unriddle import *

@puzzle
def latin(givens: list[list[int | None]] = [[None, 2, None], [None] * 3, [None] * 3]):
    model = Model()
    grid = model.int_array("grid", (3, 3), 1, 3)
    model.add(all_different(line) for line in [*grid, *grid.T])
    model.add(grid[0, 0] == 1)
    for r, row in enumerate(givens):
        model.add(grid[r, c] == value for c, value in enumerate(row) if value)
    return model
"""


def latin_square(size, givens):
    model = u.Model()
    grid = model.int_array("grid", (size, size), 1, size)
    model.add(u.all_different(line) for line in [*grid, *grid.T])
    model.add(grid[0, 0] == 1)
    model.add(grid[r, c] == givens[r][c] for r, c in np.ndindex(size, size) if givens[r][c] > 0)
    return model


@pytest.mark.parametrize("seed", range(6))
def test_generate_keeps_what_the_function_adds_to_a_blank_grid(seed):
    givens = np.zeros((4, 4), int)
    givens[1, 1] = 3
    with warnings.catch_warnings(action="error"):
        made = u.generate(u.puzzle(latin_square)(4, givens), seed)
    rows = [[value or 0 for value in row] for row in made.givens]
    assert [each["grid"] for each in u.solutions(latin_square(4, rows))] == [made.solution["grid"]]
    for r, c in zip(*np.nonzero(rows), strict=True):
        fewer = copy.deepcopy(rows)
        fewer[r][c] = 0
        assert u.count(latin_square(4, fewer)) > 1


@pytest.mark.parametrize("seed", range(3))
def test_what_the_generate_verb_writes_is_unique(cli, seed):
    Path("latin.py").write_text(LATIN)
    made = cli("generate", "latin.py", "--seed", seed)
    assert made.stderr == ""
    assert cli("count", "latin.py", "-f", "-", stdin=made.stdout).stdout == "1\n"


def test_generate_warns_where_a_rule_and_a_given_look_alike():
    blank = [[0] * 3] * 3
    with pytest.warns(UserWarning, match=r"grid\[0, 0\] == 1.* was dropped as a given"):
        u.generate(latin_square(3, blank), 1)
    later = u.puzzle(latin_square)(3, blank)
    later.add(later["grid"][2, 2] == 1)
    with pytest.warns(UserWarning, match=r"grid\[2, 2\] == 1"):
        u.generate(later, 1)


def test_generate_refuses_a_puzzle_without_givens(cli):
    assert "grid of givens" in cli("generate", "nonogram", code=2).stderr


def test_a_stray_stop_iteration_is_an_error(cli):
    Path("empty.py").write_text("from unriddle import *\n@puzzle\ndef empty(): next(iter([]))")
    assert "empty.py:3" in cli("count", "empty.py", code=2).stderr


def test_a_back_end_that_fails_is_beside_the_verdict(cli):
    class Broken(u.Backend):
        name = "broken"

        def solutions(self, job):
            raise RuntimeError("out of order")

    with pytest.warns(UserWarning, match="broken failed.*out of order"):
        report = u.check(queens(5), ["backtrack", "exhaustive", Broken()])
    assert (report.verdict, [row.name for row in report.absent]) == ("agree", ["broken"])
    absent = "gecode:program=./none"
    named = [f"--solver={name}" for name in ("backtrack", "exhaustive", absent)]
    done = cli("check", "queens", 5, *named)
    assert done.stdout.splitlines()[-1].startswith("agree: 10 solutions")
    assert f"but {absent}" in done.stdout.splitlines()[-1]
    assert "the verdict does not cover it" in done.stderr
    assert cli("check", "queens", 5, *named, "--json").records[0]["absent"] == [absent]


@pytest.mark.parametrize(
    ("command", "option"),
    [
        ("check queens 4 --solver backtrack --solver exhaustive --workers 2", "--workers"),
        ("explain queens 4 --seed 1", "--seed"),
        ("explain queens 4 --workers 2", "--workers"),
        ("sample queens 4 --workers 2", "--workers"),
        ("solve queens 4 --solver backtrack --workers 2", "--workers"),
        ("solve queens 4 --over queens", "--over"),
        ("trials knight-tour 5 --runs 2 --workers 2", "--workers"),
        ("trials knight-tour 5 --table --runs 2", "--runs"),
    ],
)
def test_an_option_without_effect_is_named(cli, command, option):
    over = next(iter(queens(4).named))
    done = cli(*command.replace("--over queens", f"--over {over}").split())
    assert f"warning: {option} is ignored" in done.stderr


@pytest.mark.parametrize(
    "command", ["count queens 6", "solve queens 6 --all", "explain queens 4..5"]
)
def test_workers_that_are_used_get_no_warning(cli, command):
    assert cli(*command.split(), "--workers", 2).stderr == ""


def test_a_picture_that_was_not_written_is_named(cli):
    assert "q.svg was not written" in cli("solve", "queens", 3, "--svg", "q.svg", code=1).stderr


@pytest.mark.parametrize(
    "command",
    [
        "export q.fzn --to dimacs -o q.fzn",
        "export q.fzn --to dimacs -o link",
        "export latin.py:latin --to dimacs -o ./latin.py",
        "solve queens -f n.txt --svg n.txt",
        "solve queens -f n-2.txt --all --svg n.txt",
        "count queens -f n.txt --checkpoint n.txt",
        "compare queens -f n.txt --csv n.txt",
        "compare queens 4 --csv new.svg --plot new.svg",
    ],
)
def test_no_output_replaces_an_input(cli, command):
    texts = {"q.fzn": u.export(queens(4), "flatzinc"), "latin.py": LATIN, "n-2.txt": "4"}
    texts |= {"n.txt": "4"} if "n-2" not in command else {}
    for name, text in texts.items():
        Path(name).write_text(text)
    Path("link").symlink_to("q.fzn")
    assert "name another file" in cli(*command.split(), code=2).stderr
    assert {name: Path(name).read_text() for name in texts} == texts


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_mode(cli, mode):
    (path := Path("q.cnf")).touch()
    path.chmod(mode)
    cli("export", "queens", 4, "--to", "dimacs", "-o", path)
    assert (stat.S_IMODE(path.stat().st_mode), "p cnf" in path.read_text()) == (mode, True)


@pytest.mark.parametrize(
    "name", ["Model", "numpy", "range", "len", "GIVENS", "all_different", "json", "__init__", "ﬁt"]
)
def test_new_refuses_a_name_that_would_not_run(cli, name):
    assert "try my_puzzle" in cli("new", name, code=2).stderr
    assert not list(Path().glob("*.py"))


@pytest.mark.parametrize("name", ["grid", "model", "sum", "sudoku"])
def test_new_takes_a_name_that_only_looks_taken(cli, name):
    cli("new", name)
    assert json.loads(cli("count", f"{name}.py", "--json").stdout)["count"] == "1"
    subprocess.run([sys.executable, "-c", f"import test_{name}"], check=True)
