"""From the clues to the solution, a deduction at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from ..core.model import Model, require_model
from ..core.solution import Solution, checked_already
from ..core.unknowns import Unknown
from ..pictures.drawable import Drawable
from ..puzzles.facts import Step
from ..runtime.clock import GRACE, Clock
from ..runtime.errors import Declined, LimitReached, ModelError
from ..runtime.outcome import Outcome
from ..search.verified import VerifiedSearch
from ..setting.deduction import steps_of
from ..setting.deduction.statement import Statement, unknowns_of
from ..solvers.registry import Solver
from .unique import uniqueness

#: Why there is nothing to say.
Unanswered: TypeAlias = Literal["none", "multiple", "stopped"]

_ADVICE = {
    "none": "this puzzle has no solution: `explain` says which clues conflict",
    "multiple": "this puzzle has several solutions, so reasoning cannot finish it: "
    "`unique` shows two. If they differ only in helper variables, name the others in `over`",
}


@dataclass
class Steps(Drawable):
    """What `steps` returns. It can be used as the list of steps, and is true if they are complete.

    Attributes:
        status: "solved"; "none" or "multiple", if there is not just one solution; or "stopped".
        steps: In order. If it was stopped, those that had been found.
        solution: The one solution.
        reason: Unless it is solved, why not.
        seconds: The time taken.
        unknowns: What the steps speak of.

    >>> from unriddle import steps
    >>> from unriddle.models.zebra import zebra
    >>> result = steps(zebra())
    >>> result.status, result.steps[0].deduced
    ('solved', [<blue = 2>])
    """

    status: Literal["solved"] | Unanswered = "stopped"
    steps: list[Step] = field(default_factory=list)
    solution: Solution | None = None
    reason: str | None = None
    seconds: float = 0.0
    unknowns: list[Unknown] = field(default_factory=list, repr=False)

    def __bool__(self) -> bool:
        return self.status == "solved"

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, place: int) -> Step:
        return self.steps[place]

    def __str__(self) -> str:
        lines = [step.numbered() for step in self.steps]
        return "\n".join([*lines, self.reason] if self.reason else lines)

    def drawn(self) -> Solution | None:
        return self.solution

    def html(self) -> str:
        """A web page that walks through the steps, and highlights the reasons for each.

        >>> from unriddle import steps
        >>> from unriddle.models.zebra import zebra
        >>> steps(zebra()).html()[:15]
        '<!DOCTYPE html>'
        """
        from ..pictures.walkthrough import walkthrough

        if self.solution is None:
            raise ModelError(f"there are no steps to show: {self.reason}")
        return walkthrough(self.solution.model, self.unknowns, self.steps)


def steps(
    model: Model, *, over: Any = None, solver: Solver | None = None, time_limit: float | None = None
) -> Steps:
    """Solve a puzzle as a person would, each time by the easiest deduction that can be found.

    Args:
        model: It must have one solution. A step cites its clues by label, and its rules by name.
        over: Variables, arrays, routes or names to fill in. Any others are helpers, which no step
            mentions and which may be left open.
        solver: The back end that shows the solution to be unique. The reasoning is always our own.
        time_limit: In seconds. If it is reached, the result's status is "stopped".

    >>> from unriddle import Model, steps
    >>> model = Model()
    >>> ann, bo = model.int_var("Ann", 1, 2), model.int_var("Bo", 1, 2)
    >>> model.add(ann != bo, name="no tie")
    >>> model.add(ann == 2, label="Ann lost")
    >>> print(steps(model))
    1. Bo = 1
       rule: no tie
       clue: Ann lost
    """

    def work(statement: Statement, solution: Solution, clock: Clock) -> None:
        result.solution, result.unknowns = solution, statement.unknowns
        result.steps.extend(steps_of(statement, [], clock))
        result.status = "solved"

    reason_about(model, over, solver, time_limit, result := Steps(), work)
    return result


def reason_about(
    model: Model,
    over: Any,
    solver: Solver | None,
    time_limit: float | None,
    result: Any,
    work: Callable[[Statement, Solution, Clock], None],
) -> None:
    """Call `work` if there is just one solution. If not, or if time runs out, `result` says so."""

    def attempt() -> None:
        found = uniqueness(VerifiedSearch(model.with_rules(model.rules), solver, clock, over))
        if found.status == "stopped":
            raise LimitReached(str(found.reason))
        if found.status == "multiple" and model.objective is not None:
            raise ModelError(
                "a step follows from rules and clues, and not from an objective: "
                "add a clue that gives its best value"
            )
        if found.status != "unique":
            result.status, result.reason = found.status, _ADVICE[found.status]
            return
        values = found.solutions[0].assignment
        try:
            with clock.interrupting(GRACE):
                statement = Statement(model, unknowns_of(model, over), values)
                work(statement, checked_already(model, values), clock)
        except Declined as refusal:
            cause = refusal.reason.partition(": use ")[0]  # No other back end would serve here.
            raise Declined(f"this model cannot be solved in steps: {cause}") from None

    clock = Clock(time_limit)
    require_model(model)
    result.reason = Outcome.of(attempt).unless_faulty().reason or result.reason
    result.seconds = clock.elapsed
