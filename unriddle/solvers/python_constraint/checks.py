"""Our constraints as python-constraint's. Its own arithmetic ones lose solutions.

The library calls each with its variables, their domains, the assignments so far, and whether it
may hide values of the unassigned ones.

The library has no time limit, so one of these watches the clock.
"""

from __future__ import annotations

import math
from typing import Any

from constraint import Constraint

from ...core.evaluator import Program
from ...core.expressions import Expr, Variable
from ...core.walks import scope
from ...runtime.clock import Clock
from ..intervals import Intervals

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


class FirstFail(Check):
    """Puts the variable with the fewest values left at the head of the library's static order."""

    def __init__(self, order: list[int], shown: set[int], digits: set[int]) -> None:
        # The digits of numbers keep their order of significance, unless they are all but decided.
        self.most = {variable: 3 if variable in digits else math.inf for variable in order}
        self.order = order[:1] + order
        self.groups = [v for v in order if v in shown], [v for v in order if v not in shown]

    def allows(self, domains: Domains, assignments: Assignments) -> bool:
        for group in self.groups:
            if sizes := {
                v: min(len(domains[v]), self.most[v]) for v in group if v not in assignments
            }:
                self.order[0] = min(sizes, key=sizes.__getitem__)
                break
        return True


class Entries(Check):
    """Each node of a circuit needs a way in; a successor that is a node's only one must take it."""

    def __init__(self, successors: list[int]) -> None:
        self.successors = successors

    def allows(self, domains: Domains, assignments: Assignments) -> bool:
        ways_in: list[list[int]] = [[] for _ in self.successors]
        for variable in self.successors:
            for head in [assignments[variable]] if variable in assignments else domains[variable]:
                if 0 <= head < len(ways_in):
                    ways_in[head].append(variable)
        for head, ways in enumerate(ways_in):
            if len(ways) == 1 and ways[0] not in assignments:
                domain = domains[ways[0]]
                if not _keep(domain, [head] if head in domain else []):
                    return False
        return all(ways_in)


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
