"""A family is a generator of data, and two models that take that data."""

import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from unriddle import Model, load

SOURCES = Path(__file__).with_name("minizinc")


class Family(NamedTuple):
    """`generate(rng, *size)` gives the arguments of `state`, which are the MiniZinc data too.

    The MiniZinc model is the file named after `state`. Indices count from 0 in both.
    """

    generate: Callable[..., dict]
    state: Callable[..., Model]

    @property
    def name(self):
        return self.state.__name__

    def model(self, language, size, seed):
        data = self.generate(random.Random(seed), *size)
        if language == "native":
            return self.state(**data)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "model.fzn")
            path.write_text(flattened(SOURCES / f"{self.name}.mzn", data))
            return load(path)


def flattened(source, data):
    """The FlatZinc that MiniZinc would give `fzn-unriddle`, with our globals kept whole."""
    library = files("unriddle.terminal.verbs") / "mznlib"
    # It is never run, but MiniZinc ignores a solver that has no program.
    solver = {"id": "hard", "name": "Hard", "version": "1", "executable": sys.executable}
    solver["mznlib"] = str(library)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "solver.msc").write_text(json.dumps(solver))
        Path(folder, "data.json").write_text(json.dumps(data))
        command = ["minizinc", "-c", "--solver", "./solver.msc", "-O-", "-o", "model.fzn"]
        done = subprocess.run(
            [*command, source.resolve(), "data.json"],
            cwd=folder,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return Path(folder, "model.fzn").read_text()
