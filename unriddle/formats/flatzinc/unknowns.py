"""A file's variables and constraints before they are a model, and what can be inferred of them."""

from __future__ import annotations

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...core.domain import BOOLEAN, Domain
from ...core.errors import ModelError
from ...core.expressions import BoolVariable, Constant, Expr, Truth, Variable
from .builtins import Builtin

# What other FlatZinc solvers assume of a variable that nothing bounds.
ASSUMED_BOUND = 2**31 - 2


@dataclass(eq=False, slots=True)
class Unknown:
    """Without a domain, `lo` and `hi` are the bounds inferred so far."""

    name: str
    is_bool: bool
    domain: Domain | None
    lo: Any = -math.inf
    hi: Any = math.inf

    def __post_init__(self) -> None:
        self.restrict(self.domain)

    def restrict(self, domain: Domain | None) -> None:
        if domain is not None:
            self.domain = (
                domain if self.domain is None or self.domain is domain else self.domain & domain
            )
            self.lo, self.hi = self.domain.lo, self.domain.hi

    @property
    def bounded(self) -> bool:
        return isinstance(self.lo, int) and isinstance(self.hi, int)


class Posted(NamedTuple):
    line: int
    name: str
    builtin: Builtin
    args: list[Any]

    def operands(self, term: Callable[[Unknown], Expr], count: int | None = None) -> list[Any]:
        def converted(value: Any) -> Expr:
            return (
                term(value)
                if isinstance(value, Unknown)
                else (Truth if isinstance(value, bool) else Constant)(int(value))
            )

        return [
            converted(arg) if kind in "ib" else [*map(converted, arg)] if kind in "IB" else arg
            for kind, arg in zip(self.builtin.kinds, self.args[:count], strict=False)
        ]

    def linear(self) -> tuple[list[tuple[int, Any]], bool] | None:
        """Terms whose sum is at most 0, and whether it is exactly 0; if that is what this says."""
        family, _, relation = self.name.rpartition("_")
        if relation not in ("eq", "le", "lt") or family not in (
            "int",
            "bool",
            "int_lin",
            "bool_lin",
        ):
            return None
        left = zip(*self.args[:2], strict=False) if family.endswith("lin") else [(1, self.args[0])]
        return [*left, (-1, self.args[-1]), (1, int(relation == "lt"))], relation == "eq"


def unknowns_in(values: Sequence[Any]) -> Iterator[Unknown]:
    for value in values:
        if isinstance(value, list):
            yield from unknowns_in(value)
        elif isinstance(value, Unknown):
            yield value


def infer_bounds(unknowns: list[Unknown], constraints: list[Posted]) -> list[Unknown]:
    """Give each `var int` bounds that follow from the constraints; failing that, assume some.

    Returns those whose bounds rest on an assumption.
    """
    if not (loose := [unknown for unknown in unknowns if unknown.domain is None]):
        return []
    watchers: dict[Unknown, list[Posted]] = defaultdict(list)
    for posted in constraints:
        for unknown in unknowns_in(posted.args):
            if unknown.domain is None:
                watchers[unknown].append(posted)

    def spread(pending: deque[Posted]) -> None:
        waiting = set(map(id, pending))
        while pending:
            waiting.discard(id(posted := pending.popleft()))
            for changed in _bound_by(posted):
                pending += (
                    woken := [each for each in watchers[changed] if id(each) not in waiting]
                )
                waiting.update(map(id, woken))

    spread(deque({id(each): each for watching in watchers.values() for each in watching}.values()))
    results = {id(posted.args[-1]) for posted in constraints if posted.builtin.is_function}
    loose.sort(key=lambda each: id(each) in results)
    unbounded = [unknown for unknown in loose if not unknown.bounded]
    for unknown in loose:
        if not unknown.bounded:
            reach = max(
                ASSUMED_BOUND,
                *(2 * abs(end) for end in (unknown.lo, unknown.hi, 0) if isinstance(end, int)),
            )
            _tighten(unknown, -reach, reach)
            spread(deque(watchers[unknown]))
        unknown.restrict(Domain.between(unknown.lo, unknown.hi))
    return unbounded


def _tighten(unknown: Unknown, lo: Any, hi: Any) -> bool:
    """Only a missing bound is filled in, so that inference takes two steps for each variable."""
    before = unknown.lo, unknown.hi
    unknown.lo = unknown.lo if isinstance(unknown.lo, int) else lo
    unknown.hi = unknown.hi if isinstance(unknown.hi, int) else hi
    return before != (unknown.lo, unknown.hi)


def _bound_by(posted: Posted) -> Iterator[Unknown]:
    first, last = posted.args[0], posted.args[-1]
    if linear := posted.linear():
        for sign in (1, -1)[: 1 + linear[1]]:
            yield from _bound_by_sum(
                [(sign * weight, term) for weight, term in linear[0] if weight]
            )
    if posted.name == "set_in" and isinstance(first, Unknown) and _tighten(first, last.lo, last.hi):
        yield first
    if (
        "element" in posted.name
        and isinstance(first, Unknown)
        and _tighten(first, 1, len(posted.args[1]))
    ):
        yield first
    if posted.builtin.is_function and isinstance(last, Unknown) and not last.bounded:
        if all(unknown.bounded for unknown in unknowns_in(posted.args[:-1])):
            try:
                result = posted.builtin.build(*posted.operands(_stand_in, -1))
            except ModelError:  # It is reported, with its line, when the model is built.
                return
            if _tighten(last, result.lo, result.hi):
                yield last


def _bound_by_sum(terms: list[tuple[int, Any]]) -> Iterator[Unknown]:
    ends = [
        (term.lo if weight > 0 else term.hi) if isinstance(term, Unknown) else term
        for weight, term in terms
    ]
    missing = sum(isinstance(end, float) for end in ends)
    least = [
        0 if isinstance(end, float) else weight * end
        for (weight, _), end in zip(terms, ends, strict=True)
    ]
    total = sum(least)
    for (weight, term), end, own in zip(terms, ends, least, strict=True):
        if isinstance(term, Unknown) and missing == isinstance(end, float):
            room = (own - total) // abs(weight)
            if _tighten(term, *((-math.inf, room) if weight > 0 else (-room, math.inf))):
                yield term


def _stand_in(unknown: Unknown) -> Expr:
    return (
        BoolVariable(0, "", BOOLEAN)
        if unknown.is_bool
        else Variable(0, "", Domain.between(unknown.lo, unknown.hi))
    )


def all_determined(given: set[Unknown], unknowns: list[Unknown], constraints: list[Posted]) -> bool:
    """Whether the given variables decide all the others, so that counting needs no projection."""
    decided = given | {unknown for unknown in unknowns if unknown.lo == unknown.hi}
    missing: list[set[Unknown]] = []
    outputs: list[set[Unknown]] = []
    watchers: dict[Unknown, list[int]] = defaultdict(list)
    for posted in constraints:
        involved = list(unknowns_in(posted.args))
        if (linear := posted.linear()) and linear[1]:
            solvable = {term for weight, term in linear[0] if weight and isinstance(term, Unknown)}
        elif posted.builtin.is_function:
            solvable = set(unknowns_in(posted.args[-1:]))
        else:
            continue
        outputs.append(solvable if len(set(involved)) == len(involved) else set())
        missing.append(set(involved) - decided)
        for unknown in missing[-1]:
            watchers[unknown].append(len(missing) - 1)
    pending = list(range(len(missing)))
    while pending:
        if len(missing[place := pending.pop()]) == 1 and missing[place] <= outputs[place]:
            decided.add(found := missing[place].pop())
            for other in watchers[found]:
                missing[other].discard(found)
            pending += watchers[found]
    return decided.issuperset(unknowns)
