"""The verb `compare`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ...core.model import Model
from ...runtime.clock import Clock
from ...runtime.files import write_whole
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
                instance.title, model, self.solvers or None, task=self.task,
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
            optimised = any(row.task == "optimum" for row in result.rows)
            rows = [_cells(row, optimised) for row in result.rows]
            timed = any(row.status == "complete" for row in result.rows)
            headings = [
                each for each in rows[0] if timed or any(row[each] is not None for row in rows)
            ]
            figures = ",".join([*rows[0]][3:-1])
            self.out.table(headings, ([row[each] for each in headings] for row in rows), figures)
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


def _cells(row: Measurement, optimised: bool) -> dict[str, Any]:
    def time(seconds: float | None) -> str | None:
        return None if seconds is None else duration(seconds)

    answer = shortened(row.count) or " then ".join(map(str, row.objectives))
    if not answer and row.satisfiable is not None:
        answer = "solved" if row.satisfiable else "none"
    standing = {
        "found at": time(row.objective_seconds),
        "bound": row.bound,
        "proved at": time(row.bound_seconds),
    }
    return {
        "instance": row.instance,
        "solver": row.solver,
        "status": row.status,
        "answer": answer,
        **(standing if optimised else {}),
        "median": time(row.seconds),
        "spread": time(row.spread),
        "translate": time(row.translation),
        "search": time(row.search),
        "memory": None if row.memory is None else f"{row.memory:.0f} MB",
        "nodes": row.nodes,
        "ratio": None if row.ratio is None else f"{row.ratio:.1f}",
        "note": row.reason,
    }
