"""Asks MiniZinc which parameters a model still needs."""

from __future__ import annotations

import json

from .compiler import Compiler
from .puzzles import SOLVER


def unset_parameters(files: list[str]) -> list[str]:
    """Those that the model declares, and that neither it nor its data gives a value."""
    compiler = Compiler(files, {}, SOLVER)
    return list(json.loads(compiler.run("--model-interface-only").printed)["input"])
