"""Is there exactly one solution?"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, TypeAlias

from ..core.arrays import Array
from ..core.expressions import Variable
from ..core.model import Model
from ..core.solution import Solution, checked_already
from ..core.structure import Structure
from ..pictures.drawable import Drawable
from ..runtime.clock import Clock
from ..runtime.outcome import Outcome
from ..search.clues import differs_from
from ..search.proving import as_asked
from ..search.verified import Assignment, VerifiedSearch
from ..solvers import registry
from ..solvers.registry import Solver

UniqueStatus: TypeAlias = Literal["unique", "multiple", "none", "stopped"]
_BY_COUNT: list[UniqueStatus] = ["none", "unique", "multiple"]


@dataclass(frozen=True)
class Uniqueness(Drawable):
    """What `unique` returns. It is true only if there is exactly one solution.

    Attributes:
        status: "unique", "multiple", "none" or "stopped".
        solutions: Those found: two, for "multiple".
        differences: For each variable on which those two differ, its value in each.
        solver: The name of the back end that answered.
        seconds: The time taken.
        reason: Why it stopped, if it did.

    >>> from unriddle import Model, unique
    >>> model = Model()
    >>> model.add(model.int_var("x", -9, 9) ** 2 == 9)
    >>> result = unique(model)
    >>> result.status, sorted(result.differences["x"])
    ('multiple', [-3, 3])
    """

    status: UniqueStatus
    solutions: list[Solution]
    differences: dict[str, tuple[Any, Any]]
    solver: str
    seconds: float
    reason: str | None = None

    def __bool__(self) -> bool:
        return self.status == "unique"

    def drawn(self) -> Solution | None:
        return self.solutions[0] if self.solutions else None

    def standing(self) -> str:
        if self.status != "multiple":
            return super().standing()
        names = list(self.differences)
        shown = ", ".join(names[:6] + ["..."] * (len(names) > 6))
        return f"multiple solutions: another differs in {shown}"


def unique(
    model: Model,
    over: Any = None,
    *,
    solver: Solver | None = None,
    time_limit: float | None = None,
    prove: bool = False,
) -> Uniqueness:
    """Prove that there is one solution (one optimal one, given an objective), or show two.

    Args:
        model: The model to test.
        over: Variables, arrays, routes or names. Solutions that agree on them count once.
        solver: A back end, or its name. By default, one is picked to suit the model.
        time_limit: In seconds. If it is reached, the result's status is "stopped".
        prove: Whether "unique" or "none" is to rest on a proof, which is verified first.

    >>> from unriddle import Model, unique
    >>> model = Model()
    >>> model.add(model.int_var("x", 0, 9) ** 2 == 9)
    >>> unique(model).status
    'unique'
    """
    return uniqueness(VerifiedSearch(model, as_asked(solver, prove), Clock(time_limit), over))


def uniqueness(search: VerifiedSearch) -> Uniqueness:
    found: list[Solution] = []
    solutions = (checked_already(search.model, values) for values in _first_two(search))
    outcome = Outcome.of(lambda: found.extend(solutions)).unless_faulty()
    return Uniqueness(
        "stopped" if outcome.status == "stopped" else _BY_COUNT[len(found)],
        found,
        _differences(*found) if len(found) == 2 else {},
        search.solver,
        search.clock.elapsed,
        outcome.reason,
    )


def _first_two(search: VerifiedSearch) -> Iterator[Assignment]:
    model = search.model
    if not search.backend.delegates or registry.specialists(model):
        yield from islice(search.listing(), 2)
        return
    # Two separate searches let it give the proof to a stronger back end than found the first.
    first = search.first() if model.objective is None else search.optimise()
    if first is None:
        return
    yield first
    shown = model.variables if search.over is None else [model.variables[i] for i in search.over]
    search.job.model = search.at_optimum().restricted(differs_from(first, shown))
    if (second := search.first()) is not None:
        yield second


def _differences(one: Solution, other: Solution) -> dict[str, tuple[Any, Any]]:
    model = one.model
    return {name: (one[t], other[t]) for name, t in parts_of(model).items() if one[t] != other[t]}


def parts_of(model: Model) -> dict[str, Variable | Structure]:
    """What to name where two solutions differ. No hidden variable is."""
    parts: dict[str, Variable | Structure] = {}
    for name, thing in model.named.items():
        if isinstance(thing, Array):
            parts |= {each.name: each for each in thing.items if isinstance(each, Variable)}
        elif isinstance(thing, Variable):
            parts[name] = thing
    return parts | {part.name: part for each in model.structures for part in each.parts()}
