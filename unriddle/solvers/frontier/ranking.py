"""Counts a model's solutions, and so numbers them: a uniform number gives a uniform solution."""

from __future__ import annotations

from dataclasses import replace

from ...core.events import Statistic
from ..protocol import Job, Values
from .budget import Budget
from .counting import PartCounter
from .problem import Problem


class Ranking:
    def __init__(self, job: Job, megabytes: float, remember: bool) -> None:
        self.declared = len(job.model.variables)
        self.problem = Problem(replace(job, over=None) if remember else job)
        self.parts: list[tuple[PartCounter, int]] = []
        budget, counts = Budget(job.clock, megabytes), [int(self.problem.feasible)]
        job.translated()
        for part in job.clock.ticking(self.problem.parts):
            if not counts[-1]:
                break
            counter = PartCounter(part, self.problem, budget)
            counts.append(counter.count(remember))
            self.parts += [(counter, counts[-1])] * remember
        job.report(Statistic("width", budget.widest))
        while len(counts) > 1:  # In pairs, since a running product takes quadratic time.
            counts = [a * b for a, b in zip(counts[::2], [*counts[1::2], 1], strict=False)]
        self.total = counts[0]

    def solutions(self, ranks: list[int]) -> list[Values]:
        solutions = [[0] * len(self.problem.variables) for _ in ranks]
        for counter, count in self.parts if ranks else ():
            counter.fill([rank % count for rank in ranks], solutions)
            ranks = [rank // count for rank in ranks]
        for values in solutions:
            for restore in self.problem.restorers:
                restore(values)
        return [values[: self.declared] for values in solutions]
