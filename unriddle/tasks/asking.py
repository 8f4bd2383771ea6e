"""Solve a model, list its solutions, or count them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..core.clock import Clock
from ..core.errors import LimitReached, ModelError
from ..core.model import Model
from ..core.numbers import whole
from ..core.puzzle import call_hook
from ..core.solution import Solution
from ..solvers.registry import Solver
from .inquiry import Inquiry
from .results import Result

_KEPT_FOR_A_STOP = 1000


def solve(
    model: Model,
    *,
    solver: Solver | None = None,
    time_limit: float | None = None,
    seed: int | None = None,
) -> Result:
    """One solution; an optimal one, if the model has an objective."""
    return solved(Inquiry(model, solver, Clock(time_limit), seed=seed))


def solutions(
    model: Model,
    limit: int | None = None,
    over: Any = None,
    *,
    solver: Solver | None = None,
    time_limit: float | None = None,
    seed: int | None = None,
) -> Iterator[Solution]:
    """The solutions, or the optimal ones, as they are found. Raises LimitReached if cut short.

    With `over`, solutions that agree on those variables are given once.
    """
    if limit is not None and whole(limit, "limit") < 0:
        raise ModelError(f"limit is a number of solutions, so it cannot be {limit}")
    return listed(Inquiry(model, solver, Clock(time_limit), over, seed), limit)


def count(
    model: Model,
    over: Any = None,
    *,
    solver: Solver | None = None,
    time_limit: float | None = None,
) -> int:
    """How many solutions, or optimal ones, there are. Raises LimitReached if cut short."""
    return Inquiry(model, solver, Clock(time_limit), over).count()


def solved(inquiry: Inquiry) -> Result:
    model, best, reason = inquiry.model, None, None
    try:
        if model.objective is None:
            best = inquiry.first()
        else:
            for best in inquiry.improvements():  # noqa: B007 (the last one is wanted)
                pass
        found = "solved" if model.objective is None else "optimal"
        status = "unsatisfiable" if best is None else found
    except LimitReached as stop:
        status, reason = "stopped", str(stop)
    return Result(
        status,
        None if best is None else Solution(model, best),
        None if best is None else inquiry.judge.objective(best),
        inquiry.solver,
        inquiry.clock.elapsed,
        reason,
        inquiry.job.stats,
    )


def listed(inquiry: Inquiry, limit: int | None = None) -> Iterator[Solution]:
    kept: list[Solution] = []
    try:
        for assignment in islice(
            inquiry.listing(), None if limit is None else min(int(limit), 2**62)
        ):
            solution = Solution(inquiry.model, assignment)
            if len(kept) < _KEPT_FOR_A_STOP:
                kept.append(solution)
            yield solution
    except LimitReached as stop:
        stop.solutions = kept
        raise


def summary_of(inquiry: Inquiry) -> Any:
    """The report that the model's puzzle makes on its solutions; None if it makes none."""
    origin = inquiry.model.origin and inquiry.model.origin.having("summarise")
    if not origin or not origin.puzzle.summarise:
        return None
    offered = origin.arguments | {"model": inquiry.model}
    return call_hook(origin.puzzle.summarise, offered, listed(inquiry))
