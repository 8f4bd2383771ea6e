"""The verb `compare`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ...core.clock import Clock
from ...core.files import write_whole
from ...core.model import Model
from ...tasks.compare import Comparison, Measurement
from ..instances import Instance
from ..output import decimal, duration, shortened
from ..running import Exit, Verb


@dataclass(kw_only=True)
class Compare(Verb):
    task: str | None = None
    repeats: int = 3
    memory_limit: float | None = None
    csv: str | None = None
    plot: str | None = None
    result: Comparison = field(default_factory=Comparison)

    def prepare(self) -> None:
        super().prepare()
        if self.plot:
            self.result.check_can_plot(self.plot)

    def outputs(self) -> list[str | None]:
        return [self.csv, self.plot]

    def splits_an_instance(self) -> bool:
        return True

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        before = len(self.result.rows), len(self.result.disagreements)
        try:
            self.result.measure(
                instance.label or instance.puzzle.name, model, self.solvers or None, task=self.task,
                repeats=self.repeats, time_limit=self.time_limit, memory_limit=self.memory_limit,
                seed=self.seed, workers=self.workers, executor=self.executor,
            )  # fmt: skip
        except KeyboardInterrupt:
            self._report(instance, *before)
            self.finish()
            raise
        return self._report(instance, *before)

    def finish(self) -> Exit:
        result = self.result
        if not self.json and result.rows:
            figures = "answer,median,spread,translate,search,memory,nodes,ratio"
            headings = f"instance,solver,status,{figures},note"
            self.out.table(headings.split(","), map(_cells, result.rows), figures)
            self.out.say(
                "\n" + "; ".join(f"{name} {value}" for name, value in result.environment.items())
            )
        if self.csv:
            write_whole(self.csv, result.to_csv())
        if self.plot and result.rows:
            result.plot(self.plot)
        return Exit.ANSWERED

    def _report(self, instance: Instance, first_row: int, first_disagreement: int) -> Exit:
        rows, disagreements = (
            self.result.rows[first_row:],
            self.result.disagreements[first_disagreement:],
        )
        if self.json:
            records = [vars(row) | {"count": decimal(row.count)} for row in rows]
            self.record(
                instance,
                {
                    "rows": records,
                    "disagreements": disagreements,
                    "environment": self.result.environment,
                },
            )
        for disagreement in disagreements:
            self.out.note(f"DISAGREE: {disagreement}")
        statuses = {row.status for row in rows}
        if disagreements:
            return Exit.WRONG
        return (
            Exit.ANSWERED
            if "complete" in statuses
            else Exit.STOPPED
            if "stopped" in statuses
            else Exit.BAD_INPUT
        )


def _cells(row: Measurement) -> list[Any]:
    times = [
        None if s is None else duration(s)
        for s in (row.seconds, row.spread, row.translation, row.search)
    ]
    answer = shortened(row.count) if row.count is not None else row.objective
    if answer is None and row.satisfiable is not None:
        answer = "solved" if row.satisfiable else "none"
    memory = None if row.memory is None else f"{row.memory:.0f} MB"
    ratio = None if row.ratio is None else f"{row.ratio:.1f}"
    return [
        row.instance,
        row.solver,
        row.status,
        answer,
        *times,
        memory,
        row.nodes,
        ratio,
        row.reason,
    ]
