import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["Model", "numpy", "range", "len", "GIVENS", "all_different", "json", "__init__", "ﬁt"]
)
def test_new_refuses_a_name_that_would_not_run(cli, name):
    assert "try my_puzzle" in cli("new", name, code=2).stderr
    assert not list(Path().glob("*.py"))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["grid", "model", "sum", "sudoku"])
def test_new_takes_a_name_that_only_looks_taken(cli, name):
    cli("new", name)
    assert json.loads(cli("count", f"{name}.py", "--json").stdout)["count"] == "1"
    subprocess.run([sys.executable, "-c", f"import test_{name}"], check=True)


@pytest.mark.slow
def test_new_writes_a_puzzle_whose_test_passes_and_never_overwrites(cli):
    cli("new", "my-square")
    subprocess.run([sys.executable, "-m", "pytest", "-q", "test_my_square.py"], check=True)
    Path("my_square.py").unlink()
    Path("test_my_square.py").write_text("mine")
    assert "choose another name" in cli("new", "my-square", code=2).stderr
    assert (Path("my_square.py").exists(), Path("test_my_square.py").read_text()) == (False, "mine")
