"""The rules of the package's layout that import-linter cannot state."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import grimp
import networkx as nx
import pytest

import unriddle
from unriddle.solvers import registry

PACKAGE = Path(unriddle.__file__).parent
TASKS = sorted((PACKAGE / "tasks").glob("[!_]*.py"))


def test_no_files_import_each_other_even_late_or_through_others():
    imports = grimp.build_graph("unriddle", cache_dir=None)
    graph = nx.DiGraph({m: imports.find_modules_directly_imported_by(m) for m in imports.modules})
    assert graph.number_of_edges() > len(graph)
    assert [group for group in nx.strongly_connected_components(graph) if len(group) > 1] == []


def words_of_code(path):
    """Those in its names, imports and strings. A docstring's example may choose a back end."""
    tree = ast.parse(path.read_text())
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = None
    return set(re.findall(r"[a-z]+(?:-[a-z]+)*", ast.unparse(tree).lower()))


def test_no_task_names_a_back_end():
    # One is also a module and a way to branch, and the other a language.
    names = set(registry._BUILT_IN) - {"random", "minizinc"}
    assert names <= words_of_code(Path(registry.__file__))
    named = [(path.name, word) for path in TASKS for word in words_of_code(path) & names]
    assert named == [("from_cpmpy.py", "cpmpy")]  # There it is the modelling library.


def test_each_file_in_tasks_is_a_verb():
    assert TASKS
    for path in TASKS:
        assert getattr(unriddle, path.stem).__module__ == f"unriddle.tasks.{path.stem}"


def test_each_command_calls_its_public_function_and_no_private_twin():
    printing = {"plain", "tables_of"}
    for path in (PACKAGE / "terminal" / "verbs").glob("[!_]*.py"):
        imports = (
            x for x in ast.walk(ast.parse(path.read_text())) if isinstance(x, ast.ImportFrom)
        )
        names = {each.name for x in imports if x.module.startswith("tasks") for each in x.names}
        assert {name for name in names if name.islower()} - printing <= set(unriddle.__all__), path
        assert path.stem in names or path.stem not in unriddle.__all__


def test_a_small_puzzle_imports_no_other_verb():
    script = "import sys, unriddle; unriddle.solve; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "unriddle.tasks.solve" in loaded
    assert not [x for x in loaded if x.startswith(("unriddle.crosscheck", "unriddle.setting"))]


@pytest.mark.parametrize(
    "script", ["from unriddle import *", "import unriddle.cli as c; c.program()"]
)
def test_all_the_names_or_all_the_commands_load_no_large_library(script):
    command = [sys.executable, "-c", f"{script}; import sys; print(*sys.modules)"]
    loaded = subprocess.check_output(command, text=True).split()
    assert {"networkx", "numpy", "psutil", "matplotlib", "unriddle.lowering"}.isdisjoint(loaded)
