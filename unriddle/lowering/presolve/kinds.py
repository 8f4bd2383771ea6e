"""The primitives by kind, so that a pass does not read those that it has no use for."""

from __future__ import annotations

from typing import final

from ...core.domain import Domain
from ..flat import Clause, Divide, Linear, Native, Primitive, Times


@final
class Kinds:
    def __init__(self) -> None:
        self.count = 0
        self.clauses: list[Clause] = []
        self.natives: list[Native] = []
        self.products: list[Times | Divide] = []
        #: The linear relations that have no literal.
        self.required: list[Linear] = []
        #: Any that may amount to a linear equation.
        self.equalities: list[Linear | Divide] = []
        #: Relations on `x - y`.
        self.differences: list[Linear] = []
        #: `x == y` or `x + y == 1`, or the negation of one.
        self.on_two_booleans: list[Linear] = []

    def add(self, primitive: Primitive, domains: list[Domain]) -> None:
        self.count += 1
        if isinstance(primitive, Linear):
            self._add_linear(primitive, domains)
        elif isinstance(primitive, Clause):
            self.clauses.append(primitive)
        elif isinstance(primitive, Native):
            self.natives.append(primitive)
        elif isinstance(primitive, (Times, Divide)):
            self.products.append(primitive)
            if isinstance(primitive, Divide):
                self.equalities.append(primitive)

    def _add_linear(self, linear: Linear, domains: list[Domain]) -> None:
        weights, relation = linear.weights, linear.relation
        if linear.literal is None:
            self.required.append(linear)
        if relation == "==":
            self.equalities.append(linear)
        if len(weights) == 2 and abs(weights[0]) == 1 == abs(weights[1]):
            if (total := weights[0] + weights[1]) == 0:
                self.differences.append(linear)
            if 2 * linear.bound == total and relation != "<=":
                x, y = domains[linear.variables[0]], domains[linear.variables[1]]
                if x.hi <= 1 and y.hi <= 1 and x.lo >= 0 and y.lo >= 0:
                    self.on_two_booleans.append(linear)
