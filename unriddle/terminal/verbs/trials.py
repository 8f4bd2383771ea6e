"""The verb `trials`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar

from ...core.model import Model
from ...pictures import Board
from ...runtime.clock import Clock
from ...runtime.errors import INTERRUPTED
from ...solvers.heuristics.scores import opening_scores
from ...solvers.registry import DEFAULT_HEURISTIC
from ...tasks.trials import Trials, trials
from ..instances import Instance
from ..output import duration
from ..running import Exit, Verb

_BAR = 30
_MOST_BARS = 64


@dataclass(kw_only=True)
class RunTrials(Verb):
    unanswered: ClassVar = {"solver": None, "runs": 0, "successes": 0, "histogram": {}}

    runs: int | None = None
    until_solved: bool = False
    table: bool = False
    totals: list[Trials] = field(default_factory=list)
    rows: list[list[Any]] = field(default_factory=list)

    def idle_options(self, first: Instance) -> Iterator[tuple[str, str]]:
        yield from super().idle_options(first)
        given = {"--runs": self.runs, "--until-solved": self.until_solved, "--solver": self.solvers}
        for option, value in (given | {"--seed": self.seed is not None}).items():
            if self.table and value:
                yield option, "--table only shows the scores, and runs nothing"

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        if self.table:
            return self._scores(instance, model)
        seed = self.seed
        if seed is not None:  # Each instance of a sweep gets runs of its own.
            self.seed = seed + 1
        results = list(self._each_solver(model, seed))
        self.totals = self.totals or [Trials(result.solver) for result in results]
        for total, result in zip(self.totals, results, strict=False):
            total.absorb(result)
            if (
                result.solution is not None
                and instance.alone
                and (self.until_solved or result.runs == 1)
            ):
                self.show(result.solution)
            if self.json:
                self.record(instance, _record(result))
            else:
                self.rows.append([instance.label, *_figures(result)])
                if self.until_solved and result.attempts:
                    self.out.say(
                        f"{instance.label} {result.solver}".strip()
                        + f": solved at attempt {result.attempts:,}"
                    )
        stops = [result.stopped for result in results if result.stopped]
        if INTERRUPTED in stops:
            self.finish()
        return self.stopped(instance, stops[-1]) if stops else Exit.ANSWERED

    def _each_solver(self, model: Model, seed: int | None) -> Iterator[Trials]:
        limits: Any = {"until_solved": self.until_solved, "time_limit": self.time_limit}
        for solver in self.solvers or [DEFAULT_HEURISTIC]:
            yield (result := trials(model, solver, self.runs, seed=seed, **limits))
            if result.stopped == INTERRUPTED:
                return

    def finish(self) -> Exit:
        if not self.rows:
            return Exit.ANSWERED
        swept = len(self.rows) > len(self.totals)
        rows = self.rows + [["total", *_figures(total)] for total in self.totals if swept]
        headings = ["instance", "solver", "runs", "solved", "closed", "mean", "best", "time"]
        unwanted = ["instance"] * (not swept) + ["closed"] * (
            not any(t.closed for t in self.totals)
        )
        kept = [place for place, heading in enumerate(headings) if heading not in unwanted]
        self._histogram()
        self.out.say()
        self.out.table(
            [headings[p] for p in kept],
            ([row[p] for p in kept] for row in rows),
            ",".join(headings[2:]),
        )
        return Exit.ANSWERED

    def _histogram(self) -> None:
        reaches = sorted({reach for total in self.totals for reach in total.histogram})
        band = 1 if len(reaches) <= _MOST_BARS else -(-reaches[-1] // (_MOST_BARS // 2))
        columns = []
        for total in self.totals:
            banded: Counter[int] = Counter()
            for reach, runs in total.histogram.items():
                banded[reach // band] += runs
            tallest = max(banded.values(), default=1)
            width = _BAR // len(self.totals)
            columns.append(
                {
                    b: f"{n:>{len(str(tallest))}} {'█' * -(-width * n // tallest)}"
                    for b, n in banded.items()
                }
            )
        rows = (
            [
                b if band == 1 else f"{b * band}-{(b + 1) * band - 1}",
                *(column.get(b) for column in columns),
            ]
            for b in sorted({reach // band for reach in reaches})
        )
        self.out.table(["reached", *(total.solver for total in self.totals)], rows, "reached")

    def _scores(self, instance: Instance, model: Model) -> Exit:
        name, scores = opening_scores(model)
        if all(
            isinstance(k, tuple) and len(k) == 2 and all(type(n) is int for n in k) for k in scores
        ):
            rows, columns = (sorted({key[axis] for key in scores}) for axis in (0, 1))
            table = [[scores.get((row, column)) for column in columns] for row in rows]
        else:
            table = [[node, score] for node, score in scores.items()]
        if self.json:
            self.record(instance, {name: table})
        else:
            self.heading(instance)
            self.out.say(f"{name}:\n{Board(table).text()}")
        return Exit.ANSWERED


def _figures(result: Trials) -> list[Any]:
    mean = None if result.mean is None else f"{result.mean:.2f}"
    return [
        result.solver,
        result.runs,
        result.successes,
        result.closed,
        mean,
        result.best,
        duration(result.seconds),
    ]


def _record(result: Trials) -> dict[str, Any]:
    names = (
        "solver",
        "runs",
        "successes",
        "closed",
        "mean",
        "best",
        "attempts",
        "seconds",
        "solution",
        "stopped",
    )
    return {name: getattr(result, name) for name in names} | {
        "histogram": dict(sorted(result.histogram.items()))
    }
