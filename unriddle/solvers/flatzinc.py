"""Any FlatZinc program as a back end; Gecode's by default."""

from __future__ import annotations

import re
import shutil
import subprocess
import tempfile
from collections.abc import Generator, Mapping
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any

from ..core.model import SELECTIONS
from ..exchange.flatzinc.writer import GECODE_LARGEST, write_flatzinc
from ..runtime.errors import ModelError
from .events import Statistic
from .presolving import presolve_setting
from .programs import Flags, Pipeline, seed_of, solutions_printed, words_of
from .protocol import Job, Values
from .selecting import check_selection
from .streaming import Streaming

_LEVELS = "", "bounds", "domain"
_ASSIGNMENT = re.compile(r"^\s*(\w+) = (?:array\d+d\([^[]*\[)?([^;\]]*)", re.MULTILINE)


class Gecode(Streaming):
    """`gecode`: it writes FlatZinc, and runs the program `fzn-gecode` on that.

    On Debian, that is in the package `flatzinc`. The file uses Gecode's own global constraints as
    well as the builtins. It declines numbers over 2,147,483,646, except in a linear equation.

    Its options are:

    - `level=bounds`, `level=domain`: whether those global constraints remove impossible values from
      the ends of each variable's range, or from anywhere in it.
    - `select=NAME`: after any search that the model states, it searches all the variables as
      `model.search` would with this selection. By default, that is left to the solver.
    - `program=PATH`: it runs another FlatZinc solver instead, and gives it only the builtins.
    - `largest=N`: the largest integer that this other solver can handle.
    """

    name = "gecode"
    summary = "Gecode, or any other FlatZinc program"
    follows_search = True
    defaults = {  # noqa: RUF012
        "program": "fzn-gecode",
        "largest": GECODE_LARGEST,
        "level": "",
        "select": "",
        **Streaming.defaults,
    }

    def check_options(self, options: Mapping[str, Any]) -> None:
        super().check_options(options)
        check_selection(self.name, options, SELECTIONS)
        if options.get("level", "") not in _LEVELS:
            raise ModelError(
                "gecode's level of propagation is bounds or domain; by default, values"
            )

    def unavailable(self) -> str | None:
        program = self.option("program")
        return None if shutil.which(program) else f"it needs the program {program}"

    def version(self) -> str:
        if self.option("program") != self.defaults["program"]:
            return ""
        usage = subprocess.run(
            [self.option("program"), "-help"], capture_output=True, text=True, check=False
        )
        found = re.search(r"Version: (\S+)", usage.stderr + usage.stdout)
        return f"Gecode {found[1]}" if found else ""

    def stream(self, job: Job, task: str) -> Generator[Values, None, None]:
        program, level, select = map(self.option, ("program", "level", "select"))
        is_gecode = "gecode" in Path(program).name
        largest = (
            min(self.option("largest"), GECODE_LARGEST) if is_gecode else self.option("largest")
        )
        flags: Flags = {} if task == "first" else {"-a": True}
        if is_gecode:  # Another program need not take any other flag.
            flags |= {"-s": True, "-r": seed_of(job)}
        chosen = {name: x for name, x in {"level": level, "select": select}.items() if x}
        job.report(Statistic("settings", presolve_setting(self.presolve) | chosen | flags))
        text, outputs = write_flatzinc(
            job.model, job.clock, largest, is_gecode, level, presolve=self.presolve, select=select
        )
        job.translated()
        with tempfile.TemporaryDirectory() as folder:
            (model := Path(folder, "model.fzn")).write_text(text)
            pipeline = Pipeline([program, *words_of(flags), str(model)])
            with closing(solutions_printed(pipeline, job, program)) as batches:
                for block in chain.from_iterable(batches):
                    yield _values(block, outputs, len(job.model.variables))


def _values(block: str, outputs: dict[str, list[int]], count: int) -> Values:
    values: list[Any] = [None] * count
    for name, listed in _ASSIGNMENT.findall(block):
        for index, value in zip(outputs.get(name, ()), listed.split(","), strict=False):
            values[index] = int(value)
    return values
