"""What is the easiest thing to fill in next?"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ..core.arrays import Array
from ..core.declarations import Over
from ..core.model import Model
from ..core.solution import Solution
from ..core.unknowns import Unknown
from ..puzzles.facts import Fact, Reason, Step, listed
from ..puzzles.givens import givens_parameter
from ..runtime.clock import Clock
from ..runtime.errors import ModelError
from ..setting.deduction import steps_of
from ..setting.deduction.statement import Statement, every_unknown
from ..solvers.registry import Solver
from ._result import BaseResult
from .steps import Unanswered, reason_about


@dataclass(kw_only=True, repr=False)
class Hint(BaseResult):
    """What `hint` returns. It is true if there is something to fill in.

    Attributes:
        status: "found"; "wrong", if something that was known is; "solved", if nothing is left;
            "none" or "multiple", if there is not just one solution; or "stopped".
        deduced, because: What follows, and its reasons, as in a `Step`.
        earlier: Steps that rule out candidates, if the reasons cite any.
        wrong: The known facts that are false.

    >>> from unriddle import hint
    >>> from unriddle.models.zebra import zebra
    >>> hint(zebra(), {"fox": 5, "zebra": 5}).wrong
    [<fox = 5>]
    """

    _success = "found"

    status: Literal["found", "wrong", "solved"] | Unanswered = "stopped"
    deduced: list[Fact] = field(default_factory=list)
    because: list[Reason] = field(default_factory=list)
    earlier: list[Step] = field(default_factory=list)
    wrong: list[Fact] = field(default_factory=list)

    @property
    def _step(self) -> Step:
        return Step(len(self.earlier) + 1, self.deduced, self.because, 0)

    def to_dict(self) -> dict[str, Any]:
        step = self._step.to_dict()
        return super().to_dict() | {key: step[key] for key in ("rules", "clues", "after")}

    def paragraphs(self) -> Iterator[str]:
        if self and self.earlier:
            yield from (step.numbered() for step in [*self.earlier, self._step])
        elif self.status != "stopped":
            yield str(self._step if self else self.reason)


def hint(
    model: Model,
    known: str | Iterable[object] | Fact | Step | None = None,
    *,
    over: Over | None = None,
    solver: Solver | None = None,
    time_limit: float | None = None,
) -> Hint:
    """Find the easiest thing to fill in next, and say why; or else point out a mistake.

    Args:
        model: It must have one solution.
        known: What is filled in so far: the grid's rows, with None for a blank; a dict from names
            to values; facts or steps from earlier results; or the text of a file of those.
        over, solver, time_limit: As for `steps`.

    >>> from unriddle import hint
    >>> from unriddle.models.zebra import zebra
    >>> print(hint(zebra()))
    blue = 2
      clues: Norwegian is next door to blue, Norwegian is first
    """

    def work(statement: Statement, solution: Solution, clock: Clock) -> None:
        own = {id(unknown.term): unknown for unknown in statement.unknowns}
        stated = [] if known is None else _facts_in(known, model, _nameable(model, own))
        result.wrong = [x for x in dict.fromkeys(stated) if not _holds(x, solution)]
        if result.wrong:
            result.status, result.reason = "wrong", f"wrong: {listed(result.wrong)}"
            return
        facts = [replace(x, unknown=own[at]) for x in stated if (at := id(x.unknown.term)) in own]
        for step in steps_of(statement, map(statement.pair, facts), clock):
            if step.deduced[0].equal:
                result.status, result.deduced, result.because = "found", step.deduced, step.because
                return
            result.earlier.append(step)
        result.status, result.reason = "solved", "solved: there is nothing left to fill in"

    reason_about(model, over, solver, time_limit, result := Hint(), work)
    return result


def _nameable(model: Model, own: dict[int, Unknown]) -> list[Unknown]:
    """A person may also speak of what has only one value, and of an unknown by another name."""
    keys = {unknown.key for unknown in own.values()}
    return [*own.values()] + [
        each
        for each in every_unknown(model)
        if each.key not in keys and (id(each.term) in own or each.term.lo == each.term.hi)
    ]


def _holds(fact: Fact, solution: Solution) -> bool:
    return (solution[fact.unknown.term] == fact.code) == fact.equal


def _facts_in(known: Any, model: Model, unknowns: list[Unknown]) -> list[Fact]:
    from ..exchange.minizinc.entries import itemised, outsiders
    from ..formats.entries import BadEntry, Entries

    try:
        known = itemised(known, model) if isinstance(known, str) else known
    except ModelError as error:
        raise BadEntry(str(error)) from None
    if isinstance(known, str):
        unknowns = [*unknowns, *outsiders(known, model)]
    # Rows fill the array named "grid", or else the only other that is to be filled in.
    cells = [each for each in unknowns if len(each.key) == 3 and each.key[0] in model.named]
    names = {str(each.key[0]) for each in [x for x in cells if x.term.lo < x.term.hi] or cells}
    if "grid" not in names and len(names) != 1:
        return Entries(unknowns, None).of(known)
    name = "grid" if "grid" in names else min(names)
    grid, origin, read = model[name], model.origin, None
    if isinstance(known, str) and isinstance(grid, Array) and origin and origin.puzzle.read:
        # A half-solved grid is then written just as the puzzle is.
        parameter = givens_parameter(origin, grid)
        read = origin.puzzle.read if parameter and parameter.name == origin.first else None
    shape = grid.shape if hasattr(grid, "shape") else tuple(map(len, grid.indices()))
    return Entries(unknowns, (name, shape), read).of(known)
