"""Lists the solutions of a cluster, by trying each value that the others do not determine."""

from __future__ import annotations

from typing import final

from ...core.domain import Domain
from ..flat import Extreme, Linear, Lookup, Primitive, Times
from ..meanings import holds, result, shortfall
from .clusters import Cluster


@final
class _Step:
    """A variable, with the primitives that can be tested once it has a value."""

    def __init__(self, variable: int, domain: Domain) -> None:
        self.variable, self.domain = variable, domain
        self.tests: list[Primitive] = []
        #: One of the tests, which leaves it only one value.
        self.definition: Primitive | None = None
        #: Earlier variables, which it differs from; or exceeds, if only sets are listed.
        self.rivals: list[int] = []


@final
class Tabulation:
    """`unequal` has the pairs in the scope that differ. `as_sets` lists only increasing rows."""

    def __init__(
        self, cluster: Cluster, domains: list[Domain], unequal: list[tuple[int, int]], as_sets: bool
    ) -> None:
        self.scope, self.as_sets = cluster.scope, as_sets
        self.values = {variable: domains[variable].lo for variable in cluster.variables}
        self.rows: list[tuple[int, ...]] = []
        self.work = 0
        order = cluster.scope + cluster.hidden
        order = order if as_sets else sorted(order)
        steps = {variable: _Step(variable, domains[variable]) for variable in order}
        self.steps, places = list(steps.values()), {v: at for at, v in enumerate(order)}
        for primitive in cluster.primitives:
            mentioned = primitive.mentions()
            step = self.steps[max([places.get(variable, 0) for variable in mentioned])]
            step.tests.append(primitive)
            if mentioned.count(step.variable) == 1 and _defines(primitive, step.variable):
                step.definition = primitive
        for earlier, later in unequal:
            steps[later].rivals.append(earlier)
        if as_sets:
            union = Domain.of([value for each in self.scope for value in domains[each]])
            for variable in self.scope:
                steps[variable].domain = union

    def cases(self) -> int:
        """How many there are to try, at the most. A hidden Boolean's wrong value fails at once."""
        cases = 1
        for step in self.steps:
            if step.definition is None and (step.domain.size > 2 or step.variable in self.scope):
                cases *= step.domain.size
        return cases

    def run(self, work: int) -> bool:
        """Fill in `rows`. False if that would take more than so many tries."""
        self.work = work
        self._extend(0)
        return self.work >= 0

    def _extend(self, depth: int) -> None:
        if depth == len(self.steps):
            self.rows.append(tuple([self.values[variable] for variable in self.scope]))
            return
        step = self.steps[depth]
        if step.definition is not None:
            if (value := self._defined(step.definition, step.variable)) in step.domain:
                self._try(step, value, depth)
            return
        for lo, hi in step.domain.intervals:
            for value in range(lo, min(hi, lo + self.work) + 1):
                self._try(step, value, depth)

    def _try(self, step: _Step, value: int, depth: int) -> None:
        values = self.values
        self.work -= 1
        for rival in step.rivals:
            if values[rival] == value or (self.as_sets and values[rival] > value):
                return
        values[step.variable] = value
        for test in step.tests:
            if not holds(test, values):
                return
        self._extend(depth + 1)

    def _defined(self, definition: Primitive, variable: int) -> int:
        if isinstance(definition, (Times, Lookup, Extreme)):
            return result(definition, self.values)
        assert isinstance(definition, Linear)
        weight = definition.weights[definition.variables.index(variable)]
        return self.values[variable] + shortfall(definition, self.values) // weight


def _defines(primitive: Primitive, variable: int) -> bool:
    if isinstance(primitive, Linear):
        return primitive.relation == "==" and primitive.literal is None
    return isinstance(primitive, (Times, Lookup, Extreme)) and primitive.result == variable
