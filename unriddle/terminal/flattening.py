"""A MiniZinc model with its data as a puzzle, by way of an installed MiniZinc."""

from __future__ import annotations

import inspect
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from .. import __version__
from ..core.errors import ModelError, warn
from ..core.expressions import as_term
from ..core.model import Model
from ..core.puzzle import Puzzle
from ..formats.flatzinc.reader import read_flatzinc

#: Those who registered an earlier release have this folder's path in their configuration.
LIBRARY = Path(__file__).resolve().with_name("verbs") / "mznlib"
SOLVER = {"id": "org.unriddle.unriddle", "name": "Unriddle", "version": __version__}

_INTRODUCED = "X_INTRODUCED_"
_DECLARATION = re.compile(r"^[^:=\n]*(?:int|bool): (\w+)(?: = (.*))?;$", re.MULTILINE)


def minizinc_puzzle(files: list[str], settings: list[str]) -> Puzzle[...]:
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

    def build(**values: Any) -> Model:
        return _flattened(files, values)

    parameters = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in names]
    build.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    puzzle = Puzzle(build)
    puzzle.name = " ".join(files)
    return puzzle


def _flattened(files: list[str], values: dict[str, Any]) -> Model:
    with tempfile.TemporaryDirectory() as folder:
        solver, flat, shown = (Path(folder, f"model.{kind}") for kind in ("msc", "fzn", "ozn"))
        # MiniZinc insists on a program, though it will not run it.
        solver.write_text(
            json.dumps(SOLVER | {"executable": sys.executable, "mznlib": str(LIBRARY)})
        )
        command = ["minizinc", "-c", "--solver", str(solver), "--output-mode", "dzn"]
        command += [
            "--fzn",
            str(flat),
            "--ozn",
            str(shown),
            *(str(Path(f).absolute()) for f in files),
        ]
        for name, value in values.items():
            text = str(value).lower() if isinstance(value, bool) else value
            command += ["-D", f"{name} = {text};"]
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
        complaint = done.stderr.strip().replace(f"{Path.cwd()}/", "")
        if done.returncode or not flat.exists():
            raise ModelError(f"MiniZinc cannot read {' with '.join(files)}:\n{complaint}")
        if complaint:
            warn(f"MiniZinc: {complaint}")
        try:
            model = read_flatzinc(flat.read_text("utf-8"), f"the FlatZinc of {files[0]}, line")
        except ModelError as error:
            raise ModelError(f"in the FlatZinc of {files[0]}: {error}") from None
        _restore_names(model, shown.read_text("utf-8") if shown.exists() else "")
    return model


def _restore_names(model: Model, output_model: str) -> None:
    """A variable that MiniZinc has fixed, or merged with another, is only in its output model."""
    declared = dict(_DECLARATION.findall(output_model)[::-1])
    named, aliased = {}, set()
    for name in (name for name in declared if not name.startswith(_INTRODUCED)):
        value = name
        while declared.get(value):
            aliased.add(value := declared[value])
        if value in model.named:
            named[name] = model.named[value]
        elif re.fullmatch(r"-?\d+|true|false", value):
            named[name] = as_term(json.loads(value))
    rest = {name: each for name, each in model.named.items() if name not in aliased | {*named}}
    if rest:
        lost = (x for x, value in declared.items() if _INTRODUCED in value and x not in named)
        warn(
            f"{', '.join(x for x in lost if not x.startswith(_INTRODUCED))}: sets and optional "
            f"values are shown as MiniZinc's own {_INTRODUCED} variables. To see them by name, "
            "run register-minizinc, and then minizinc --solver unriddle"
        )
    model.named = named | rest
