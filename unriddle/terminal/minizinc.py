"""Unriddle as a MiniZinc solver: `fzn-unriddle`, and its registration."""

from __future__ import annotations

import json
import os
import sys
import sysconfig
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from .. import __version__
from ..core.arrays import flattened
from ..core.clock import Clock
from ..core.errors import LimitReached, ModelError
from ..core.files import write_whole
from ..core.solution import checked_already
from ..tasks.inquiry import Assignment, Inquiry
from .loading import flatzinc_model
from .output import Output
from .running import Exit


@dataclass(kw_only=True)
class FlatZincRun:
    out: Output
    every: bool
    limit: int | None
    free: bool
    workers: int
    seed: int | None
    statistics: bool
    milliseconds: int | None
    backend: str
    found: int = 0

    def run(self, file: str) -> Exit:
        clock, stats = Clock(self.milliseconds / 1000 if self.milliseconds else None), {}
        try:
            with clock.interrupting():
                model = flatzinc_model(file)
            model.phases = [] if self.free else model.phases
            inquiry = Inquiry(model, self.backend, clock, seed=self.seed, workers=self.workers)
            stats = inquiry.job.stats
            complete = (
                self._satisfy(inquiry) if model.objective is None else self._optimise(inquiry)
            )
        except (LimitReached, KeyboardInterrupt):  # MiniZinc ends a solver with a signal.
            complete = False
        if complete:
            self.out.say("==========" if self.found else "=====UNSATISFIABLE=====")
        elif not self.found:
            self.out.say("=====UNKNOWN=====")
        if self.statistics:
            figures = {"nSolutions": self.found, "solveTime": round(clock.elapsed, 3)} | stats
            for name, value in figures.items():
                self.out.say(f"%%%mzn-stat: {name}={json.dumps(value)}")
            self.out.say("%%%mzn-stat-end")
        return Exit.ANSWERED

    def _satisfy(self, inquiry: Inquiry) -> bool:
        if not self.every and self.limit in (None, 1):
            if (first := inquiry.first()) is not None:
                self._print(inquiry, first)
            return first is None
        for assignment in islice(inquiry.listing(), self.limit or None):
            self._print(inquiry, assignment)
        return not self.limit or self.found < self.limit

    def _optimise(self, inquiry: Inquiry) -> bool:
        best, as_found = None, self.every or self.limit is not None
        try:
            for best in islice(inquiry.improvements(), self.limit or None):
                if as_found:
                    self._print(inquiry, best)
        finally:
            if best is not None and not as_found:
                self._print(inquiry, best)
        return not self.limit or self.found < self.limit

    def _print(self, inquiry: Inquiry, assignment: Assignment) -> None:
        solution, lines = checked_already(inquiry.model, assignment), []
        for name, (is_bool, axes) in inquiry.model.notes["outputs"].items():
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
        "id": "org.unriddle.unriddle",
        "name": "Unriddle",
        "version": __version__,
        "executable": str(program),
        "mznlib": str(Path(__file__).resolve().with_name("mznlib")),
        "tags": ["cp", "int"],
        "stdFlags": ["-a", "-n", "-f", "-p", "-r", "-s", "-t"],
        "extraFlags": [["--backend", "The back end that solves the model", "string", "auto"]],
        "supportsFzn": True,
        "needsSolns2Out": True,
    }
    path = Path(folder or home / "solvers", "unriddle.msc")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, json.dumps(configuration, indent=2) + "\n")
    out.say(f"wrote {path}: try `minizinc --solver unriddle model.mzn`")
    return Exit.ANSWERED
