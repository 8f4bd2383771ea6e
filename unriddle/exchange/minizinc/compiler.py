"""Runs the program `minizinc` on a model and its data."""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ...runtime.errors import ModelError


class Output(NamedTuple):
    printed: str
    warnings: str
    flatzinc: str


@dataclass(frozen=True)
class Compiler:
    """`values` are those of parameters. `solver` is the configuration to compile for."""

    files: Sequence[str]
    values: Mapping[str, Any]
    solver: Mapping[str, Any]

    @property
    def assignments(self) -> list[str]:
        """The values, as MiniZinc."""
        texts = (str(x).lower() if isinstance(x, bool) else x for x in self.values.values())
        return [f"{name} = {text};" for name, text in zip(self.values, texts, strict=True)]

    def run(self, *flags: str, texts: Sequence[str] = ()) -> Output:
        """`texts` are more of the model. With the flag -c, there is FlatZinc."""
        with tempfile.TemporaryDirectory() as folder:
            solver, flat, shown = (Path(folder, f"model.{kind}") for kind in ("msc", "fzn", "ozn"))
            # MiniZinc insists on a program, though it will not run it.
            solver.write_text(json.dumps({**self.solver, "executable": sys.executable}))
            extras = [Path(folder, f"unriddle_{number}.mzn") for number in range(len(texts))]
            for path, text in zip(extras, texts, strict=True):
                path.write_text(text, "utf-8")
            # In this mode the model's output items are ignored, with all that only they need.
            command = ["minizinc", *flags, "--solver", str(solver), "--output-mode", "dzn"]
            command += ["--fzn", str(flat), "--ozn", str(shown)]
            command += [str(path.absolute()) for path in [*map(Path, self.files), *extras]]
            for assignment in self.assignments:
                command += ["-D", assignment]
            done = subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                check=False,
            )
            complaint = done.stderr.strip().replace(f"{Path.cwd()}/", "")
            if done.returncode or ("-c" in flags and not flat.exists()):
                raise ModelError(f"MiniZinc cannot read {' with '.join(self.files)}:\n{complaint}")
            flatzinc = flat.read_text("utf-8", "replace") if flat.exists() else ""
        return Output(done.stdout, complaint, flatzinc)
