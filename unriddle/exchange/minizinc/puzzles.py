"""A MiniZinc model with its data as a puzzle, by way of an installed MiniZinc."""

from __future__ import annotations

import inspect
import re
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ...core.model import Model
from ...puzzles.puzzle import Puzzle
from ...runtime.errors import ModelError
from .compiler import Compiler
from .reader import read_minizinc

#: Those who registered an earlier release have this folder's path in their configuration.
LIBRARY = Path(__file__).resolve().parents[2] / "terminal" / "verbs" / "mznlib"
SOLVER = {
    "id": "org.unriddle.unriddle",
    "name": "Unriddle",
    "version": sys.modules["unriddle"].__version__,
}


def minizinc_puzzle(files: list[str], settings: list[str], named: Iterable[str]) -> Puzzle[...]:
    """Each setting, such as `n=8`, becomes a parameter of the puzzle, and so may be a sweep."""
    if not shutil.which("minizinc"):
        raise ModelError(
            f"{files[0]} needs MiniZinc: install it from minizinc.org, and put minizinc on the PATH"
        )
    for file in files:
        if not Path(file).is_file():
            raise ModelError(f"there is no file {file}: check its name and folder")
    names = dict.fromkeys(re.findall(r"(?:^|\0)([A-Za-z]\w*)\s*\0?=", "\0".join(settings)))
    if settings and not names:
        raise ModelError(f"{settings[0]!r} is no .dzn or .json file, and no value such as n=8")
    names |= dict.fromkeys(named)

    def build(**values: Any) -> Model:
        return read_minizinc(Compiler(files, values, SOLVER | {"mznlib": str(LIBRARY)}))

    parameters = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in names]
    build.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    puzzle = Puzzle(build)
    puzzle.name = " ".join(files)
    return puzzle
