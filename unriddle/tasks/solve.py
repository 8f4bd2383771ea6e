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
    workers: int = 1,
) -> Result:
    """Find one solution; an optimal one, if the model has an objective.

    Args:
        model: The model to solve.
        solver: A back end, or its name. By default, one is picked to suit the model.
        time_limit: In seconds. If it is reached, the result's status is "stopped".
        seed: It makes any random choices repeatable.
        workers: How many cores it may use. By default, back ends then race one another.

    >>> from unriddle import Model, solve
    >>> model = Model()
    >>> x = model.int_var("x", 0, 99)
    >>> model.add(x * x == 1764)
    >>> solve(model).solution[x]
    42
    """
    return solved(VerifiedSearch(model, solver, Clock(time_limit), seed=seed, workers=workers))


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
    """What `solve` returns. It is true if it holds a solution.

    Attributes:
        status: "solved", "optimal", "unsatisfiable" or "stopped".
        solution: None if there is none. A stopped optimisation has the best that it found.
        objective: That solution's objective, if the model has one.
        solver: The name of the back end that answered.
        seconds: The time taken.
        reason: Why it stopped, if it did.
        stats: Whatever figures the back end gave, such as `nodes`.

    >>> from unriddle import Model, solve
    >>> model = Model()
    >>> model.maximize(model.int_var("x", 0, 9))
    >>> result = solve(model)
    >>> result.status, result.objective
    ('optimal', 9)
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
