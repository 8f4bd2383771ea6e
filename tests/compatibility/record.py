"""Records a release: run it with that release's Python, and name a new file for the record.

PYTHONPATH=tests RELEASE/.venv/bin/python tests/compatibility/record.py COMMIT.json

RELEASE is a checkout of it, installed by `scripts/prepare`. Only the latest record needs its
manual, flags and JSON keys.
"""

import base64
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import interface
import specimens
from manual import blocks, pages_in
from pickled_names import pickled_names

import unriddle

# Few pieces keep the record small. The count then stops, as at a limit, with a piece to go.
STOPPING_EARLY = """
import sys
from unriddle import LimitReached, cli
from unriddle.formats.checkpoints import Checkpoint
from unriddle.solvers.verification import splitting

def add(self, piece, count):
    self.counts[piece] = count
    if len(self.counts) == len(self.pieces) - 1:
        raise LimitReached

splitting._PIECES_PER_WORKER = splitting._PIECES_FOR_ANY_WORKERS = 3
Checkpoint.add = add
cli.main()
"""

# What `check` writes, but not shrunk, so that the file keeps both a constraint and a predicate.
FAULTY = """
from unriddle import Constraint, Model, predicate
from unriddle.formats.python import write_python

class Even(Constraint):
    def meaning(self, values):
        return sum(values) % 2 == 0

    def decompose(self):
        return sum(self.args) == 0

model = Model()
x = model.int_array("x", 2, 0, 2)
model.add(Even(x) | predicate(lambda v: v[0] > v[1], x))
print(write_python(model, "backtrack lacks a solution", ["backtrack", "exhaustive"]), end="")
"""

# The same with routes, whose constraints have no spelling and so are pickled.
WITH_ROUTES = """
import networkx as nx
from unriddle import Model, hamiltonian_cycle, walk
from unriddle.formats.python import write_python
from unriddle.solvers.verification.shrinking import shrink

model = Model()
model.add(hamiltonian_cycle(model, nx.complete_graph(4), name="cycle").uses(0, 1))
walk(model, nx.path_graph(3), 3, name="steps")
model = next(shrink(model, lambda smaller: True))
print(write_python(model, "backtrack lacks a solution", ["backtrack", "frontier"]), end="")
"""

# The same with code that holds its model, which is then pickled whole.
WITH_ITS_MODEL = """
from unriddle import Constraint, Model, count, predicate
from unriddle.formats.python import write_python
from unriddle.solvers.verification.shrinking import shrink

class Rising(Constraint):
    def __init__(self, xs):
        super().__init__(xs)
        self.model = model

    def meaning(self, values):
        return values[0] < values[1]

    def violated(self, values):
        return None not in values and values[0] >= values[1]

    def decompose(self):
        return self.args[0] < self.args[1]

other = Model()
other.add(other.int_var("y", 0, 9) < 3, name="four")
model = Model()
x = model.int_array("x", 2, 0, 3)
model.add(Rising(x), name="rising")
model.add(predicate(lambda v: count(other, solver="backtrack") <= sum(v), x))
model.add(predicate(lambda v: sum(v) <= len(other.rules[0].name), x))
smaller = next(shrink(model, lambda smaller: count(smaller) == 3 and len(smaller.rules) == 3))
print(write_python(smaller, "backtrack lacks a solution", ["backtrack", "exhaustive"]), end="")
"""

# The same with code that calls our functions, which a pickle names by their modules.
WITH_A_SEARCH = """
from unriddle import Model, count, predicate, solutions, solve
from unriddle.formats.python import write_python

def is_a_square(value):
    inner = Model()
    inner.add(inner.int_var("root", 0, 9) ** 2 == value)
    asked = {"model": inner, "solver": "backtrack"}
    return bool(solve(**asked)) and count(**asked) == len(list(solutions(**asked)))

model = Model()
model.add(predicate(is_a_square, model.int_var("x", 0, 9)))
print(write_python(model, "backtrack lacks a solution", ["backtrack", "exhaustive"]), end="")
"""


def checkpoints(wanted):
    records = {}
    for name, (words, text, _) in wanted.items():
        command = [sys.executable, "-c", STOPPING_EARLY, *specimens.arguments(words, text)]
        subprocess.run([*command, "--solver", "backtrack"], check=False, capture_output=True)
        records[name] = Path("c.json").read_text()
        Path("c.json").unlink()
    return records


def disagreement(program):
    def without_paths(found):
        folder = bytes(Path(unriddle.__file__).parents[1])
        pickled = base64.b64decode(found[1]).replace(folder, b"." * len(folder))
        return f'b64decode("{base64.b64encode(pickled).decode()}")'

    text = subprocess.check_output([sys.executable, "-c", program], text=True)
    return re.sub(r'b64decode\("(.*?)"\)', without_paths, text)


def files():
    interface.run("new", "square")
    return {
        "square.py": Path("square.py").read_text(),
        "test_square.py": Path("test_square.py").read_text(),
        "square.txt": interface.run("generate", "square.py", "--seed", "1").stdout,
        "sudoku-9.txt": interface.run("generate", "sudoku", "--seed", "1").stdout,
        "sudoku-4.txt": interface.run("generate", "sudoku", "size=4", "--seed", "2").stdout,
        "queens.cnf": interface.run("export", "queens", "2", "--to", "dimacs").stdout,
        "queens.fzn": interface.run("export", "queens", "4", "--to", "flatzinc").stdout,
    } | {
        f"{genre}.txt": interface.run("generate", genre, f"rows={rows}", "-k", "2").stdout
        for genre, rows in specimens.GENERATED.items()
    }


def manual():
    """Its examples, but for those that edit Unriddle's own source."""
    root = Path(unriddle.__file__).parents[1]
    pages = [page for page in pages_in(root) if page.name != "contributing.md"]
    return {page.name: blocks(page) for page in pages if blocks(page)}


def record():
    return {
        "manual": manual(),
        "flags": interface.flags(),
        "names": pickled_names(),
        "json": {command: interface.printed(command) for command in interface.COMMANDS},
        "files": files(),
        "checkpoints": checkpoints(specimens.CHECKPOINTS),
        specimens.PYTHON: {
            "checkpoints": checkpoints(specimens.CHECKPOINTS_WITH_CODE),
            "disagreement.py": disagreement(FAULTY),
            "routes.py": disagreement(WITH_ROUTES),
            "model.py": disagreement(WITH_ITS_MODEL),
            "search.py": disagreement(WITH_A_SEARCH),
        },
    }


if __name__ == "__main__":
    target = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        target.write_text(json.dumps(record(), indent=1) + "\n")
