"""One bridge to the solvers that CPMpy can run: HiGHS, Z3, Pumpkin and others."""

from __future__ import annotations

import importlib.util
from collections.abc import Generator, Mapping
from functools import partial
from typing import Any

from ...core.model import Model
from ...runtime.errors import ModelError, suggestion
from ..protocol import Job, Values, version_of
from ..streaming import Streaming
from .libraries import LIBRARIES, UNTESTED, Library


class Cpmpy(Streaming):
    """`cpmpy`: a bridge to the solvers that the modelling library CPMpy can run.

    It runs only if you name it, as in `--solver cpmpy:solver=z3`. The `cpmpy` extra installs it
    with HiGHS. If another solver is missing, the message says what to install. The option `solver=`
    may be:

    - `highs`, the default: integer linear programming, in floating point, from the package
      `highspy`. It declines numbers over 24 bits, and any but a linear constraint on a variable
      that spans over 1,000.
    - `z3`: a theorem prover, from `z3-solver`. It declines numbers over 60 bits.
    - `pumpkin`: lazy clause generation, from `pumpkin-solver`. It declines numbers over 30 bits.
    - Any other that CPMpy can run. It has not been fuzzed, is given no seed, and declines numbers
      over 18 bits.

    Those limits on numbers do not apply in a linear equation.

    Each runs in a process of its own, so time limits and Ctrl-C work. They list solutions by
    solving again for each, which is slow past a few hundred. HiGHS and Pumpkin optimise by
    themselves, but pass on no bound until they finish; the others are asked for ever better
    solutions.
    """

    name = "cpmpy"
    summary = "HiGHS, Z3, Pumpkin and others, through CPMpy"
    requires = "cpmpy", "CPMpy: install unriddle with its [cpmpy] extra"
    projects = True
    defaults = {"solver": "highs", **Streaming.defaults}  # noqa: RUF012

    @property
    def solver(self) -> str:
        return str(self.option("solver")).lower()

    @property
    def library(self) -> Library:
        return LIBRARIES.get(self.solver, UNTESTED)

    def check_options(self, options: Mapping[str, Any]) -> None:
        super().check_options(options)
        solver = options.get("solver", self.defaults["solver"]).lower().partition(":")[0]
        if solver not in LIBRARIES and not super().unavailable():
            if solver not in (known := _interfaces()):
                raise ModelError(f"CPMpy has no solver {solver!r}. {suggestion(solver, known)}")

    def unavailable(self) -> str | None:
        if reason := super().unavailable():
            return reason
        if (library := self.library) is not UNTESTED:
            found = importlib.util.find_spec(library.module)
            return None if found else f"it needs {self.solver}: pip install {library.package}"
        solver = self.solver.partition(":")[0]
        found = _interfaces()[solver].supported()
        return None if found else f'it needs {solver}: pip install "cpmpy[{solver}]"'

    def version(self) -> str:
        return ", ".join(map(version_of, filter(None, ["cpmpy", self.library.package])))

    def abstains(self, model: Model) -> str:
        return "it runs only when named"

    def stream(self, job: Job, task: str) -> Generator[Values, None, None]:
        """In a process of its own, since most of these solvers cannot be interrupted."""
        from ..remote import remotely
        from .session import answer  # Late: importing CPMpy takes a second.

        return remotely(
            partial(answer, self.solver, self.library, self.presolve, task), job, self.label
        )


def _interfaces() -> dict[str, Any]:
    from cpmpy import SolverLookup

    return dict(SolverLookup.base_solvers())
