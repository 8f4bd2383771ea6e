"""Find one solution of a model, or the best one."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ..core.clock import Clock
from ..core.errors import LimitReached
from ..core.model import Model
from ..core.solution import Solution, checked_already
from ..pictures.drawable import Drawable
from ..solvers.registry import Solver
from ..solvers.verification.search import VerifiedSearch


def solve(
    model: Model,
    *,
    solver: Solver | None = None,
    time_limit: float | None = None,
    seed: int | None = None,
) -> Result:
    """One solution; an optimal one, if the model has an objective."""
    return solved(VerifiedSearch(model, solver, Clock(time_limit), seed=seed))


def solved(search: VerifiedSearch) -> Result:
    model, best, reason = search.model, None, None
    try:
        if model.objective is None:
            best = search.first()
        else:
            for best in search.improvements():  # noqa: B007 (the last one is wanted)
                pass
        found = "solved" if model.objective is None else "optimal"
        status = "unsatisfiable" if best is None else found
    except LimitReached as stop:
        status, reason = "stopped", str(stop)
    return Result(
        status,
        None if best is None else checked_already(model, best),
        None if best is None else search.checker.objective(best),
        search.solver,
        search.clock.elapsed,
        reason,
        search.job.stats,
    )


@dataclass(frozen=True, repr=False)
class Result(Drawable):
    """`status` is "solved", "optimal", "unsatisfiable" or "stopped".

    A stopped optimisation still holds the best solution that it found, and `reason` says why it
    stopped. `stats` has whatever figures the back end gave, such as `nodes`.
    """

    status: str
    solution: Solution | None
    objective: int | None
    solver: str
    seconds: float
    reason: str | None = None
    stats: dict[str, Any] = field(default_factory=dict, repr=False)

    def __bool__(self) -> bool:
        """Whether it holds a solution, so that `if solve(model):` means what it seems to."""
        return self.solution is not None

    def drawn(self) -> Solution | None:
        return self.solution
