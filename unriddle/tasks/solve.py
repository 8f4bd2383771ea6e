"""Find one solution of a model, or the best one."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from ..core.clock import Clock
from ..core.model import Model
from ..core.outcome import Outcome
from ..core.solution import Solution, checked_already
from ..pictures.drawable import Drawable
from ..solvers.registry import Solver
from ..solvers.verification.search import VerifiedSearch

SolveStatus: TypeAlias = Literal["solved", "optimal", "unsatisfiable", "stopped"]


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
    model = search.model
    if model.objective is None:
        outcome = Outcome.of(search.first).unless_faulty()
        best = outcome.found
    else:
        outcome = Outcome.of(lambda: deque(search.improvements(), maxlen=0)).unless_faulty()
        best = search.best
    finished: SolveStatus = "solved" if model.objective is None else "optimal"
    return Result(
        "stopped" if outcome.status == "stopped" else "unsatisfiable" if best is None else finished,
        None if best is None else checked_already(model, best),
        None if best is None else search.checker.objective(best),
        search.solver,
        search.clock.elapsed,
        outcome.reason,
        search.job.stats,
    )


@dataclass(frozen=True, repr=False)
class Result(Drawable):
    """`status` is "solved", "optimal", "unsatisfiable" or "stopped".

    A stopped optimisation still holds the best solution that it found, and `reason` says why it
    stopped. `stats` has whatever figures the back end gave, such as `nodes`.
    """

    status: SolveStatus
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
