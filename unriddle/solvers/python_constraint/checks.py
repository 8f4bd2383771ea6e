"""Our constraints as python-constraint's. Its own arithmetic ones lose solutions.

The library calls each with its variables, their domains, the assignments so far, and whether it
may hide values of the unassigned ones.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from constraint import Constraint

from ...core.clock import Clock
from ...core.evaluator import Program
from ...core.expressions import Condition, Constant, Expr, Variable
from ...core.numbers import Bounds
from ...core.walks import postorder, scope

Domains = dict[int, Any]
Assignments = dict[int, int]


def _keep(domain: Any, kept: list[int]) -> bool:
    """Hide every other value. `hideValue` would take quadratic time over a wide domain."""
    if len(kept) < len(domain):
        staying = set(kept)
        domain._hidden.extend([value for value in domain if value not in staying])
        domain[:] = kept
    return bool(kept)


class Check(Constraint):  # type: ignore[misc]
    def __call__(
        self, variables: list[int], domains: Domains, assignments: Assignments, forward: Any = False
    ) -> bool:
        return self.allows(domains, assignments)

    def preProcess(self, *_: Any) -> None:  # noqa: N802 (the library's name)
        """The library's own step for one variable would ignore the time limit."""

    def allows(self, domains: Domains, assignments: Assignments) -> bool:
        raise NotImplementedError


class Watch(Check):
    """Keeps time and lets Ctrl-C in, which the library's compiled search does not."""

    def __init__(self, clock: Clock) -> None:
        self.clock, self.nodes = clock, 0

    def allows(self, domains: Domains, assignments: Assignments) -> bool:
        self.nodes += 1
        self.clock.tick(None if self.nodes & 4095 else f"{self.nodes:,} nodes")
        return True


class Unseen(Check):
    """Cuts off a projection once it has a witness. Its variables are assigned first."""

    def __init__(self, over: list[int]) -> None:
        self.over = over
        self.last: list[int] | None = None

    def allows(self, domains: Domains, assignments: Assignments) -> bool:
        return self.last != [assignments.get(variable) for variable in self.over]


class Differs(Check):
    """`variable + offset` has just been assigned, and the others must avoid its value."""

    def __init__(self, place: int, terms: list[tuple[int, int]]) -> None:
        self.place, self.terms = place, terms

    def allows(self, domains: Domains, assignments: Assignments) -> bool:
        variable, offset = self.terms[self.place]
        taken = assignments[variable] + offset
        for other, shift in self.terms:
            if other not in assignments and taken - shift in (domain := domains[other]):
                domain.hideValue(taken - shift)
                if not domain:
                    return False
        return True


class LinearCheck(Check):
    """`lo <= sum(weight * variable) <= hi`, by bounds and, for an equation, divisibility."""

    def __init__(self, terms: list[tuple[int, Variable]], lo: int, hi: int) -> None:
        self.lo, self.hi = lo, hi
        self.terms = [(x.index, w, *sorted((w * x.lo, w * x.hi))) for w, x in terms]

    def allows(self, domains: Domains, assignments: Assignments) -> bool:
        total = least = most = 0
        unassigned = []
        for term in self.terms:
            if term[0] in assignments:
                total += term[1] * assignments[term[0]]
            else:
                least, most = least + term[2], most + term[3]
                unassigned.append(term)
        spare_above, spare_below = self.hi - total - least, total + most - self.lo
        if spare_above < 0 or spare_below < 0:
            return False
        if unassigned and self.lo == self.hi:
            if (self.lo - total) % math.gcd(*[term[1] for term in unassigned]):
                return False
        for variable, weight, low, high in unassigned:
            if high - low > spare_above or high - low > spare_below:
                floor, ceiling, domain = high - spare_below, low + spare_above, domains[variable]
                if not _keep(domain, [v for v in domain if floor <= weight * v <= ceiling]):
                    return False
        return True


class ConditionCheck(Check):
    """Any condition: by interval arithmetic while several of its variables are open."""

    def __init__(self, condition: Expr, clock: Clock) -> None:
        self.variables, self.clock = scope(condition), clock
        self.indices = [variable.index for variable in self.variables]
        self.holds = Program([condition], self.variables).holds
        self.intervals = Intervals(condition)

    def allows(self, domains: Domains, assignments: Assignments) -> bool:
        values: list[Any] = [assignments.get(index) for index in self.indices]
        missing = values.count(None)
        if missing != 1:
            return self.intervals.of(assignments)[1] > 0 if missing else self.holds(values)
        place = values.index(None)
        domain, kept = domains[self.indices[place]], []
        for values[place] in domain if len(domain) < 64 else self.clock.ticking(domain):
            if self.holds(values):
                kept.append(values[place])
        return _keep(domain, kept)


class Better(Check):
    """The cost is defined, and below the best so far."""

    def __init__(self, cost: Expr) -> None:
        self.variables = scope(cost)
        self.measure, self.intervals = Program([cost], self.variables), Intervals(cost)
        self.best = cost.hi + 1

    def cost(self, assignments: Assignments) -> int | None:
        return self.measure.evaluate([assignments[v.index] for v in self.variables])[0]

    def allows(self, domains: Domains, assignments: Assignments) -> bool:
        return self.intervals.of(assignments, domains)[0] < self.best


class Intervals:
    """Bounds on an expression, wherever it is defined, under a partial assignment."""

    def __init__(self, root: Expr) -> None:
        nodes = postorder([root])
        slots = {id(node): slot for slot, node in enumerate(nodes)}
        self.start: list[Bounds] = [(node.lo, node.hi) for node in nodes]
        self.inputs = [(slots[id(n)], n.index) for n in nodes if isinstance(n, Variable)]
        self.steps = [
            (slot, node, [slots[id(arg)] for arg in node.args], _may_be_undefined(node))
            for slot, node in enumerate(nodes)
            if not isinstance(node, Variable | Constant)
        ]

    def of(self, assignments: Assignments, domains: Domains | None = None) -> Bounds:
        ranges = self.start.copy()
        for slot, index in self.inputs:
            if index in assignments:
                ranges[slot] = assignments[index], assignments[index]
            elif domains:
                ranges[slot] = min(domains[index]), max(domains[index])
        for slot, node, operands, doubtful in self.steps:
            ranges[slot] = (0, 1) if doubtful is None else _bounds(node, operands, ranges, doubtful)
        return ranges[-1]


def _bounds(node: Expr, operands: Sequence[int], ranges: list[Bounds], doubtful: bool) -> Bounds:
    lo, hi = node.bounds([ranges[operand] for operand in operands])
    return (0, hi) if doubtful else (lo, hi)


def _may_be_undefined(node: Expr) -> bool | None:
    """Whether this is a condition on an operand that may be undefined, so never surely true.

    None if it must not even be tried: a user's function would be given a made-up value.
    """
    if not isinstance(node, Condition) or all(arg.total for arg in node.args):
        return False
    return None if type(node).bounds is Condition.bounds else True
