"""Counts a model's solutions, and so numbers them: a uniform number gives a uniform solution."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...core.expressions import Expr
from ...core.walks import scope
from ...runtime.clock import GRACE
from ...runtime.errors import TIME_IS_UP, LimitReached
from ..events import Statistic
from ..protocol import Job, Values
from .budget import Budget
from .counting import PartCounter
from .problem import Problem


class Ranking:
    """With `remember`, it can find solutions. The `terms` are for `distributions`."""

    def __init__(
        self, job: Job, megabytes: float, remember: bool, terms: Sequence[Expr] = ()
    ) -> None:
        self.declared = len(job.model.variables)
        self.problem = problem = Problem(job, terms)
        self.parts: list[tuple[PartCounter, int]] = []
        budget, counts = Budget(job.clock, megabytes), [int(problem.feasible)]
        asked = {variable.index for variable in scope(*problem.terms)}
        job.translated()
        try:
            # It rings before the caller's alarm, so that a stop in a slow step gets the width too.
            with job.clock.interrupting(GRACE / 2):
                for part in job.clock.ticking(problem.parts):
                    if not counts[-1]:
                        break
                    counter = PartCounter(part, problem, budget)
                    needed = remember or any(variable.index in asked for variable in part.variables)
                    counts.append(counter.count(needed))
                    self.parts += [(counter, counts[-1])] * bool(remember or terms)
        except LimitReached as stop:
            if str(stop) == TIME_IS_UP and budget.widest:
                raise LimitReached(f"{stop}: {budget.progress}") from None
            raise
        job.report(Statistic("width", budget.widest))
        self.total: int = product(counts)

    def solutions(self, ranks: list[int]) -> list[Values]:
        solutions = [[0] * len(self.problem.variables) for _ in ranks]
        for counter, count in self.parts if ranks else ():
            counter.fill([rank % count for rank in ranks], solutions)
            ranks = [rank // count for rank in ranks]
        for values in solutions:
            for restore in reversed(self.problem.restorers):
                restore(values)
        return [values[: self.declared] for values in solutions]


def product(factors: list[Any]) -> Any:
    """In pairs, since a running product takes quadratic time."""
    while len(factors) > 1:
        factors = [a * b for a, b in zip(factors[::2], [*factors[1::2], 1], strict=False)]
    return factors[0]
