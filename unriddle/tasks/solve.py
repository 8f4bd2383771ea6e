"""Find one solution of a model, or the best one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, TypeAlias

from ..core.evaluator import Program
from ..core.model import Model, require_model
from ..core.solution import Solution, checked_already
from ..core.text import texts_of
from ..pictures.drawable import Drawable
from ..runtime.clock import Clock
from ..runtime.errors import LimitReached, ModelError
from ..runtime.outcome import Outcome
from ..search.proving import as_asked
from ..search.verified import Assignment, VerifiedSearch
from ..search.warm_start import hint_from, solution_from_hint
from ..solvers.registry import Solver

SolveStatus: TypeAlias = Literal["solved", "optimal", "unsatisfiable", "stopped"]


def solve(
    model: Model,
    *,
    solver: Solver | None = None,
    time_limit: float | None = None,
    seed: int | None = None,
    workers: int = 1,
    start_from: Mapping[str, Any] | None = None,
    assume: Any = None,
    on_solution: Callable[[Result], object] | None = None,
    prove: bool = False,
) -> Result:
    """Find one solution; an optimal one, if the model has an objective.

    Args:
        model: The model to solve.
        solver: A back end, or its name. By default, one is picked to suit the model.
        time_limit: In seconds. If it is reached, the result's status is "stopped".
        seed: It makes any random choices repeatable.
        workers: How many cores it may use. By default, back ends then race one another.
        start_from: Values for some or all of the names, such as an earlier solution. If they
            lead to a solution, the result is at least as good. If not, they only guide the search.
        assume: A condition, or a list of them, that must hold for this call only.
        on_solution: It is given the Result for each better solution, as that is found. If it
            returns True, the search stops.
        prove: Whether "optimal" or "unsatisfiable" is to rest on a proof, which is verified first.

    >>> from unriddle import Model, solve
    >>> model = Model()
    >>> x = model.int_var("x", 0, 99)
    >>> model.add(x * x == 1764)
    >>> solve(model).solution[x]
    42
    """
    if on_solution is not None and not callable(on_solution):
        raise ModelError("on_solution takes a function, such as on_solution=print")
    if assume is not None:
        if isinstance(assume, Mapping):
            raise ModelError('assume takes conditions: write assume=[model["x"] == 3]')
        model = require_model(model).copy()
        model.add(assume)
    search = VerifiedSearch(
        model, as_asked(solver, prove), Clock(time_limit), seed=seed, workers=workers
    )
    if start_from is not None:
        search.job.hint = hint_from(search, start_from)
    return solved(search, on_solution)


class _Enough(Exception):
    """It is no LimitReached, which `auto` would take for the end of one contender."""


def solved(search: VerifiedSearch, on_solution: Callable[[Result], object] | None = None) -> Result:
    def pass_on(found: Assignment) -> None:
        answer = on_solution and on_solution(_result(search, "solved", found))
        # What `file.write` returns is true as well, but means no such thing.
        if answer is True or (getattr(answer, "dtype", None) == "bool" and answer):
            raise _Enough

    def optimum() -> Assignment | None:
        search.on_improvement = pass_on
        try:
            if search.job.hint and (start := solution_from_hint(search)) is not None:
                search.note_solution(start)
            return search.optimise()
        except _Enough:
            raise LimitReached("on_solution asked it to stop") from None

    def first() -> Assignment | None:
        start = solution_from_hint(search) if search.job.hint else None
        if (found := search.first() if start is None else start) is not None:
            with suppress(_Enough):
                pass_on(found)
        return found

    optimising = search.model.objective is not None
    outcome = Outcome.of(optimum if optimising else first).unless_faulty()
    if outcome.status == "stopped":
        return _result(search, "stopped", search.standing.best, outcome.reason)
    if outcome.found is None:
        return _result(search, "unsatisfiable", None)
    return _result(search, "optimal" if optimising else "solved", outcome.found)


def _result(
    search: VerifiedSearch, status: SolveStatus, best: Assignment | None, reason: str | None = None
) -> Result:
    objectives = search.standing.objectives
    return Result(
        status,
        None if best is None else checked_already(search.model, best),
        objectives[0] if objectives else None,
        search.solver,
        search.clock.elapsed,
        reason,
        search.job.stats.copy(),
        bound=None if status == "unsatisfiable" else search.bound,
        objectives=objectives,
        broken=[] if best is None else broken_by(search.model, best),
    )


def broken_by(model: Model, assignment: Assignment) -> list[str]:
    """The label of each preference that a solution gives up, or else its text."""
    if not model.preferences:
        return []
    wishes = [each.condition for each in model.preferences]
    met = Program(wishes, model.variables).evaluate(assignment)
    broken = [each for each, truth in zip(model.preferences, met, strict=True) if not truth]
    texts = iter(texts_of([each.condition for each in broken if each.label is None]))
    return [next(texts) if each.label is None else each.label for each in broken]


@dataclass(frozen=True, repr=False)
class Result(Drawable):
    """What `solve` returns. It is true if it holds a solution.

    Attributes:
        status: "solved", "optimal", "unsatisfiable" or "stopped".
        solution: None if there is none. A stopped optimisation has the best that it found.
        objective: That solution's objective, if the model has one; the first, if it has several.
        solver: The name of the back end that answered.
        seconds: The time taken.
        reason: Why it stopped, if it did.
        stats: Whatever figures the back end gave, such as `nodes`.
        bound: It is proved that the first objective can be no better than this.
        objectives: All of them, in order. With preferences, the last is the weight of those broken.
        broken: The labels of the preferences that the solution gives up, or else their text.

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
    _: KW_ONLY
    bound: int | None = None
    objectives: list[int] = field(default_factory=list)
    broken: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        """Whether it holds a solution, so that `if solve(model):` means what it seems to."""
        return self.solution is not None

    def drawn(self) -> Solution | None:
        return self.solution
