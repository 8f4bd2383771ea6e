"""Infers bounds for the variables that a file declares as plain `var int`."""

from __future__ import annotations

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from typing import Any

from ...core.domain import Domain
from ...runtime.errors import ModelError
from .unknowns import Posted, Unknown, unknowns_in

# What other FlatZinc solvers assume of a variable that nothing bounds.
ASSUMED_BOUND = 2**31 - 2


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

    def spread(first: Iterable[Posted]) -> None:
        pending = deque(first)
        waiting = set(pending)
        while pending:
            waiting.discard(posted := pending.popleft())
            for changed in _bound_by(posted):
                woken = [each for each in watchers[changed] if each not in waiting]
                pending += woken
                waiting.update(woken)

    spread(dict.fromkeys(each for watching in watchers.values() for each in watching))
    results = {id(posted.args[-1]) for posted in constraints if posted.builtin.is_function}
    loose.sort(key=lambda each: id(each) in results)
    unbounded = [unknown for unknown in loose if not unknown.bounded]
    for unknown in loose:
        if not unknown.bounded:
            known = (end for end in (unknown.lo, unknown.hi) if isinstance(end, int))
            reach = max([ASSUMED_BOUND, *(2 * abs(end) for end in known)])
            _tighten(unknown, -reach, reach)
            spread(watchers[unknown])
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
    if relation := posted.builtin.relation:
        for sign in [1, -1] if relation == "eq" else [1]:
            yield from _bound_by_sum([(sign * w, term) for w, term in posted.linear() if w])
    if isinstance(first, Unknown) and (posted.name == "set_in" or "element" in posted.name):
        ends = (last.lo, last.hi) if posted.name == "set_in" else (1, len(posted.args[1]))
        if _tighten(first, *ends):
            yield first
    if posted.builtin.is_function and isinstance(last, Unknown) and not last.bounded:
        operands = unknowns_in(posted.args[:-1])
        if all(each.bounded for each in operands):
            try:
                for each in operands:  # Only the bounds of these stand-ins matter.
                    each.variable = each.declared(0, Domain.between(each.lo, each.hi))
                result = posted.result()
            except ModelError:  # It is reported, with its line, when the model is built.
                return
            if _tighten(last, result.lo, result.hi):
                yield last


def _bound_by_sum(terms: list[tuple[int, Any]]) -> Iterator[Unknown]:
    """The sum is at most 0, so a term has a bound once all the others have a least value."""
    least = [_least(weight, term) for weight, term in terms]
    total, missing = sum(filter(None, least)), least.count(None)
    for (weight, term), own in zip(terms, least, strict=True):
        if isinstance(term, Unknown) and missing == (own is None):
            room = ((own or 0) - total) // abs(weight)
            if _tighten(term, *((-math.inf, room) if weight > 0 else (-room, math.inf))):
                yield term


def _least(weight: int, term: Any) -> int | None:
    end = (term.lo if weight > 0 else term.hi) if isinstance(term, Unknown) else term
    return weight * end if isinstance(end, int) else None
