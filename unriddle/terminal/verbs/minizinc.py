"""Unriddle as a MiniZinc solver: `fzn-unriddle`, and its registration."""

from __future__ import annotations

import atexit
import json
import os
import sys
import sysconfig
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from ...core.arrays import flattened
from ...core.solution import checked_already
from ...runtime.clock import Clock
from ...runtime.errors import LimitReached, ModelError, warn
from ...runtime.files import write_whole
from ...runtime.garbage import keep_until_exit
from ...search.verified import Assignment, VerifiedSearch
from ..flattening import LIBRARY, SOLVER
from ..loading import flatzinc_model
from ..output import Output
from ..running import Exit


@dataclass(kw_only=True)
class FlatZincRun:
    out: Output
    every: bool
    improving: bool
    limit: int | None
    free: bool
    workers: int
    seed: int | None
    statistics: bool
    verbose: bool
    milliseconds: int | None
    backend: str
    found: int = 0
    objective: int | None = None

    def run(self, file: str) -> Exit:
        clock = Clock(self.milliseconds / 1000 if self.milliseconds else None)
        search, started = None, None
        try:
            with clock.interrupting():
                model = flatzinc_model(file)
            atexit.register(keep_until_exit, model)
            model.phases = [] if self.free else model.phases
            workers = self.workers or os.cpu_count() or 1
            search = VerifiedSearch(model, self.backend, clock, seed=self.seed, workers=workers)
            started = clock.elapsed
            self._log(
                clock, f"read {len(model.variables)} variables, {len(model.rules)} constraints"
            )
            complete = self._satisfy(search) if model.objective is None else self._optimise(search)
            self._log(clock, f"{search.solver} has finished")
        except (LimitReached, KeyboardInterrupt) as stop:  # MiniZinc ends a solver with a signal.
            complete = False
            self._log(clock, f"stopped: {str(stop) or 'interrupted'}")
        if complete:
            self.out.say("==========" if self.found else "=====UNSATISFIABLE=====")
        elif not self.found:
            self.out.say("=====UNKNOWN=====")
        if self.statistics:
            self._print_statistics(search, clock.elapsed if started is None else started, clock)
        return Exit.ANSWERED

    def _print_statistics(
        self, search: VerifiedSearch | None, started: float, clock: Clock
    ) -> None:
        """Under the handbook's names; and then whatever else the back end has counted."""
        figures: dict[str, Any] = {"nSolutions": self.found}
        figures |= {"initTime": started, "solveTime": clock.elapsed - started}
        if search:
            variables = search.model.variables
            booleans = sum(variable.boolean for variable in variables)
            figures |= {"variables": len(variables), "boolVariables": booleans}
            figures |= {"intVariables": len(variables) - booleans}
            if self.objective is not None:
                figures["objective"] = self.objective
            if search.bound is not None:
                figures["objectiveBound"] = search.bound
            figures |= search.job.stats
        for name, value in figures.items():
            text = f"{value:.3f}" if isinstance(value, float) else json.dumps(value)
            self.out.say(f"%%%mzn-stat: {name}={text}")
        self.out.say("%%%mzn-stat-end")

    def _log(self, clock: Clock, event: str) -> None:
        if self.verbose:
            self.out.note(f"% {clock.elapsed:.3f} s: {event}")

    def _satisfy(self, search: VerifiedSearch) -> bool:
        if not self.every and self.limit in (None, 1):
            if (first := search.first()) is not None:
                self._print(search, first)
            return first is None
        for assignment in islice(search.listing(), self.limit or None):
            self._print(search, assignment)
        return not self.limit or self.found < self.limit

    def _optimise(self, search: VerifiedSearch) -> bool:
        if self.limit is not None:
            warn("-n is ignored: it is only for a model with no objective")
        as_found = self.every or self.improving

        def note(best: Assignment) -> None:
            self.objective = search.standing.objectives[0]
            self._log(search.clock, f"objective {self.objective}")
            if as_found:
                self._print(search, best)

        search.on_improvement = note
        try:
            search.optimise()
        finally:
            if search.standing.best is not None and not as_found:
                self._print(search, search.standing.best)
        return True

    def _print(self, search: VerifiedSearch, assignment: Assignment) -> None:
        solution, lines = checked_already(search.model, assignment), []
        for name, (is_bool, axes) in search.model.notes["outputs"].items():
            text = ", ".join(
                str(bool(v)).lower() if is_bool else str(v) for v in flattened([solution[name]])
            )
            if axes is not None:
                text = f"array{len(axes)}d({''.join(f'{lo}..{hi}, ' for lo, hi in axes)}[{text}])"
            lines.append(f"{name} = {text};")
        self.out.say("\n".join([*lines, "----------"]))
        self.out.flush()
        self.found += 1


def register(out: Output, folder: str | None) -> Exit:
    """Write the solver configuration where MiniZinc looks for the user's own."""
    windows = sys.platform == "win32"
    home = Path(os.environ["APPDATA"], "MiniZinc") if windows else Path.home() / ".minizinc"
    name = "fzn-unriddle" + ".exe" * windows
    places = Path(sys.argv[0]).resolve().parent, Path(sysconfig.get_path("scripts"))
    program = next((place / name for place in places if (place / name).exists()), None)
    if program is None:
        raise ModelError("the program fzn-unriddle is missing: install unriddle with pip")
    configuration: dict[str, Any] = {
        **SOLVER,
        "executable": str(program),
        "mznlib": str(LIBRARY),
        "tags": ["cp", "int"],
        "stdFlags": ["-a", "-i", "-n", "-f", "-p", "-r", "-s", "-t", "-v"],
        "extraFlags": [["--backend", "The back end that solves the model", "string", "auto"]],
        "supportsFzn": True,
        "needsSolns2Out": True,
    }
    path = Path(folder or home / "solvers", "unriddle.msc")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, json.dumps(configuration, indent=2) + "\n")
    out.say(f"wrote {path}: try `minizinc --solver unriddle model.mzn`")
    return Exit.ANSWERED
