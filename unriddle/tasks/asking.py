"""Solve a model, list its solutions, or count them."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.clock import Clock
from ..core.errors import LimitReached, ModelError
from ..core.model import Model
from ..core.numbers import whole
from ..core.puzzle import call_hook
from ..core.solution import Solution, checked_already
from ..solvers.registry import Solver
from .inquiry import Inquiry
from .results import Listing, Result

if TYPE_CHECKING:
    from concurrent.futures import Executor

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
    workers: int = 1,
    executor: Executor | None = None,
) -> Iterator[Solution]:
    """The solutions, or the optimal ones, as they are found. Raises LimitReached if cut short.

    With `over`, solutions that agree on those variables are given once.
    """
    if limit is not None and whole(limit, "limit") < 0:
        raise ModelError(f"limit is a number of solutions, so it cannot be {limit}")
    inquiry = inquire(model, solver, Clock(time_limit), over, seed, workers, executor)
    return Listing(listed(inquiry, limit))


def count(
    model: Model,
    over: Any = None,
    *,
    solver: Solver | None = None,
    time_limit: float | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    checkpoint: str | Path | None = None,
) -> int:
    """How many solutions, or optimal ones, there are. Raises LimitReached if cut short.

    The work is shared among `workers` local processes, or on any `concurrent.futures` executor.
    With `checkpoint`, progress is saved in that file, and taken up from it.
    """
    return inquire(
        model, solver, Clock(time_limit), over, None, workers, executor, checkpoint
    ).count()


def inquire(
    model: Model,
    solver: Solver | None,
    clock: Clock,
    over: Any,
    seed: int | None,
    workers: int,
    executor: Executor | None = None,
    checkpoint: str | Path | None = None,
) -> Inquiry:
    if workers == 1 and executor is None and checkpoint is None:
        return Inquiry(model, solver, clock, over, seed)
    from .splitting import SplitInquiry  # Late: slow to import.

    return SplitInquiry(
        model, solver, clock, over, seed, workers, executor=executor, checkpoint=checkpoint
    )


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
        None if best is None else checked_already(model, best),
        None if best is None else inquiry.judge.objective(best),
        inquiry.solver,
        inquiry.clock.elapsed,
        reason,
        inquiry.job.stats,
    )


def listed(inquiry: Inquiry, limit: int | None = None) -> Generator[Solution, None, None]:
    kept: list[Solution] = []
    try:
        for assignment in islice(
            inquiry.listing(), None if limit is None else min(int(limit), 2**62)
        ):
            solution = checked_already(inquiry.model, assignment)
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
