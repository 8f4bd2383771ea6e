"""The verb `check`."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from ...core.model import Model
from ...runtime.clock import Clock
from ...runtime.errors import ModelError
from ...runtime.files import write_whole
from ...tasks.check import Report, check
from ..instances import Instance
from ..output import decimal, duration, plural, shortened
from ..running import Exit, Verb, names_in
from ..tallies import term_named

_CODES = {"agree": Exit.ANSWERED, "inconclusive": Exit.STOPPED, "disagree": Exit.WRONG}


@dataclass(kw_only=True)
class Check(Verb):
    unanswered: ClassVar = {
        "verdict": "inconclusive",
        "compared": None,
        "count": None,
        "solvers": [],
        "absent": [],
        "proved": False,
    }

    over: list[str] | None = None
    by: str | None = None
    marginals: bool = False
    up_to_symmetry: bool = False

    def idle_options(self, first: Instance) -> Iterator[tuple[str, str]]:
        if self.workers > 1:
            yield "--workers", "check gives each back end one process of its own"

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        solvers, over = self.solvers or None, names_in(self.over)
        report = check(
            model,
            solvers,
            time_limit=clock.remaining,
            over=over,
            seed=self.seed,
            by=None if self.by is None else term_named(self.by, model),
            marginals=self.marginals,
            up_to_symmetry=self.up_to_symmetry,
        )
        if not self.json:
            self.heading(instance)
        if (solution := report.drawn()) is not None:
            self.show(solution)
        if self.json:
            self.record(instance, _record(report) | {"reproducer": self._save(report)})
        else:
            self._print(report)
            self._save(report)
        return _CODES[report.verdict]

    def _save(self, report: Report) -> str | None:
        """Write the shrunken model, under a name that is not in use."""
        if report.reproducer is None or report.minimal is None:
            return None
        names = (f"disagreement{f'_{n}' * (n > 1)}.py" for n in itertools.count(1))
        path = next(name for name in names if not Path(name).exists())
        try:
            write_whole(path, report.reproducer)
        except ModelError as error:  # The verdict matters more, and keeps its exit code.
            self.out.note(f"warning: {error}")
            return None
        size = plural(len(report.minimal.rules), "constraint")
        self.out.note(f"a model with {size} that shows it is in {path}")
        return path

    def _print(self, report: Report) -> None:
        rows = [
            (
                row.name,
                row.status,
                shortened(row.count),
                duration(row.seconds) if row.seconds else "",
                row.reason,
            )
            for row in report.solvers
        ]
        self.out.table(["solver", "status", "count", "time", "note"], rows, right="count,time")
        self.out.say()
        absent = "".join(f"; but {row.name} {row.status.upper()}" for row in report.absent)
        self.out.say(_verdict(report) + absent)
        for disagreement in report.disagreements:
            self.out.say(f"\n{disagreement.text}")
            if disagreement.solution is not None:
                self.out.say(_spelt(disagreement.solution))


def _verdict(report: Report) -> str:
    if report.verdict == "disagree":
        return "DISAGREE"
    if report.compared is None:
        return "inconclusive: fewer than two back ends answered"
    facts = [] if report.count is None else [plural(report.count, "solution")]
    facts = [f"{each} up to symmetry" for each in facts] if report.compared == "classes" else facts
    facts += [] if report.objective is None else [f"optimum {report.objective}"]
    ground = {"solutions": "whole solution sets", "count": "counts", "optimum": "optima"}
    ground |= {"distribution": "distributions", "marginals": "marginals", "classes": "counts"}
    compared = ground.get(report.compared or "", "satisfiability only")
    witness = "; the second witness is a verified proof" * report.proved
    verdict = "agree:" if report else "inconclusive: those that answered agree on"
    return f"{verdict} {', '.join(facts) or 'there is a solution'} (compared {compared}{witness})"


def _record(report: Report) -> dict[str, Any]:
    return {
        "verdict": report.verdict,
        "compared": report.compared,
        "count": decimal(report.count),
        "solvers": [vars(row) | {"count": decimal(row.count)} for row in report.solvers],
        "absent": [row.name for row in report.absent],
        "proved": report.proved,
        "objective": report.objective,
        "solution": report.drawn(),
        "disagreements": [vars(disagreement) for disagreement in report.disagreements],
    }


def _spelt(solution: Any) -> str:
    """Plainly, since a puzzle's own picture may fail on a false solution."""
    return "\n".join(f"  {name} = {value}" for name, value in solution.items())
