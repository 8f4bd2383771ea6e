"""Is there exactly one solution?"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..core.arrays import Array
from ..core.declarations import Over
from ..core.expressions import Variable
from ..core.model import Model
from ..core.numbers import spelt
from ..core.solution import Plan, Solution, checked_already
from ..core.spaces import refuse_for_spaces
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
        differences: For each variable on which those two differ, its value in each. For two plans
            it has only where they part, under keys such as "x at the start", "move 3" and
            "x after move 3".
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
            shown = islice(_differences(*self.solutions), _MOST_DIFFERENCES_SHOWN)
            lines = [f"{name}: {' or '.join(map(text, values))}" for name, values, text in shown]
            lines += [f"and {rest} more"] if (rest := len(self.differences) - len(lines)) else []
            differ = "first differ" if isinstance(self.solutions[0], Plan) else "differ"
            yield "\n  ".join([f"multiple solutions: these two {differ} in", *lines])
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
    refuse_for_spaces(model, prove=prove)
    result, clock = Uniqueness(), Clock(time_limit)
    search = start_search(model, as_asked(solver, prove), clock, over, seed, workers, executor)
    with result._running(clock):
        found, search.job.wanted = result.solutions, 2
        with closing(search.listing()) as listing:
            found.extend(checked_already(search.model, values) for values in islice(listing, 2))
        result.status = "multiple" if found[1:] else "unique" if found else "none"
        result.differences = {x.name: x.values for x in _differences(*found)} if found[1:] else {}
        result.proved = prove and not found[1:]
    result.solver = search.solver
    return result


class _Difference(NamedTuple):
    name: str
    values: tuple[Any, Any]
    text: Callable[[Any], str] = str


def _differences(one: Solution, other: Solution) -> Iterator[_Difference]:
    if isinstance(one, Plan) and isinstance(other, Plan):
        return _where_they_part(one, other)
    return _in_values(one, other)


def _in_values(one: Solution, other: Solution, when: str = "") -> Iterator[_Difference]:
    for name, part in _parts(one.model).items():
        if one[part] != other[part]:
            text = part.text if isinstance(part, Structure) else spelt
            yield _Difference(name + when, (one[part], other[part]), text)


def _where_they_part(one: Plan, other: Plan) -> Iterator[_Difference]:
    """Two moves of one name are told apart by where they lead, or else by their declarations."""
    states, size = list(zip(one["states"], other["states"], strict=False)), len(one.model.variables)
    if one.assignment[:size] != other.assignment[:size]:
        yield from _in_values(*states[0], " at the start")
        return
    pairs = zip(one.assignment[size:], other.assignment[size:], strict=False)
    for number, indices in enumerate(pairs, 1):
        if indices[0] == indices[1]:
            continue
        a, b = (plan.declared_moves[number - 1] for plan in (one, other))
        if a.name != b.name:
            yield _Difference(f"move {number}", (a.name, b.name))
        elif outcomes := list(_in_values(*states[number], f" after move {number}")):
            yield from outcomes
        else:
            first, second = (f"{a.name} (no. {index + 1} of those declared)" for index in indices)
            yield _Difference(f"move {number}", (first, second))
        return


def _parts(model: Model) -> dict[str, Variable | Structure]:
    """What to name where two solutions differ. No hidden variable is."""
    parts: dict[str, Variable | Structure] = {}
    for name, thing in model.named.items():
        if isinstance(thing, Array):
            parts |= {each.name: each for each in thing.items if isinstance(each, Variable)}
        elif isinstance(thing, Variable):
            parts[name] = thing
    return parts | {part.name: part for each in model.structures for part in each.parts()}
