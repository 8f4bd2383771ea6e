"""Is there exactly one solution?"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal

from ..core.arrays import Array
from ..core.declarations import Over
from ..core.expressions import Variable
from ..core.model import Model
from ..core.numbers import spelt
from ..core.solution import Solution, checked_already
from ..core.structure import Structure
from ..pictures import Picture, picture_of
from ..runtime.clock import Clock
from ..search.proving import as_asked
from ..search.starting import start_search
from ..solvers.registry import Solver
from ._result import BaseResult

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MOST_DIFFERENCES_SHOWN = 40


@dataclass(kw_only=True, repr=False)
class Uniqueness(BaseResult):
    """What `unique` returns. It is true only if there is exactly one solution.

    Attributes:
        status: "unique", "multiple", "none" or "stopped".
        solutions: Those found: two, for "multiple".
        differences: For each variable on which those two differ, its value in each.
        solver: The name of the back end that answered.
        proved: Whether the answer rests on a proof that was verified.

    >>> from unriddle import Model, unique
    >>> model = Model()
    >>> model.add(model.int_var("x", -9, 9) ** 2 == 9)
    >>> result = unique(model)
    >>> result.status, sorted(result.differences["x"])
    ('multiple', [-3, 3])
    """

    _success = "unique"

    status: Literal["unique", "multiple", "none", "stopped"] = "stopped"
    solutions: list[Solution] = field(default_factory=list)
    differences: dict[str, tuple[Any, Any]] = field(default_factory=dict)
    solver: str | None = None
    proved: bool = False

    def pictures(self) -> Iterable[Picture]:
        return map(picture_of, self.solutions)

    def paragraphs(self) -> Iterator[str]:
        if self.status == "multiple":
            lines, parts = [], _parts(self.solutions[0].model)
            for name, values in islice(self.differences.items(), _MOST_DIFFERENCES_SHOWN):
                text = part.text if isinstance(part := parts[name], Structure) else spelt
                lines.append(f"{name}: {' or '.join(map(text, values))}")
            lines += [f"and {rest} more"] if (rest := len(self.differences) - len(lines)) else []
            yield "\n  ".join(["multiple solutions: these two differ in", *lines])
        elif self.status != "stopped":
            yield ("unique" if self else "no solution") + ", by a verified proof" * self.proved

    def _caption(self) -> str:
        if self.status != "multiple":
            return super()._caption()
        names = list(self.differences)
        shown = ", ".join(names[:6] + ["..."] * (len(names) > 6))
        return f"multiple solutions: another differs in {shown}"


def unique(
    model: Model,
    over: Over | None = None,
    *,
    solver: Solver | None = None,
    time_limit: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    prove: bool = False,
) -> Uniqueness:
    """Prove that there is one solution (one optimal one, given an objective), or show two.

    Args:
        model: The model to test.
        over: Variables, arrays, routes or names. Solutions that agree on them count once.
        solver: A back end, or its name. By default, one is picked to suit the model.
        time_limit: In seconds. If it is reached, the result's status is "stopped".
        seed: It makes any random choices repeatable.
        workers, executor: As for `solutions`. `auto` takes cores as it does for `solve`.
        prove: Whether "unique" or "none" is to rest on a proof, which is verified first.

    >>> from unriddle import Model, unique
    >>> model = Model()
    >>> model.add(model.int_var("x", 0, 9) ** 2 == 9)
    >>> unique(model).status
    'unique'
    """
    result, clock = Uniqueness(), Clock(time_limit)
    search = start_search(model, as_asked(solver, prove), clock, over, seed, workers, executor)
    with result._running(clock):
        found, search.job.wanted = result.solutions, 2
        with closing(search.listing()) as listing:
            found.extend(checked_already(search.model, values) for values in islice(listing, 2))
        result.status = "multiple" if found[1:] else "unique" if found else "none"
        result.differences = _differences(*found) if found[1:] else {}
        result.proved = prove and not found[1:]
    result.solver = search.solver
    return result


def _differences(one: Solution, other: Solution) -> dict[str, tuple[Any, Any]]:
    model = one.model
    return {name: (one[t], other[t]) for name, t in _parts(model).items() if one[t] != other[t]}


def _parts(model: Model) -> dict[str, Variable | Structure]:
    """What to name where two solutions differ. No hidden variable is."""
    parts: dict[str, Variable | Structure] = {}
    for name, thing in model.named.items():
        if isinstance(thing, Array):
            parts |= {each.name: each for each in thing.items if isinstance(each, Variable)}
        elif isinstance(thing, Variable):
            parts[name] = thing
    return parts | {part.name: part for each in model.structures for part in each.parts()}
