"""The lowered model while the passes work on it."""

from __future__ import annotations

from typing import Final, final

from ...core.domain import Domain
from ...runtime.clock import Clock
from ..builder import Builder
from ..flat import Divide, Linear, Primitive
from ..forms import Form
from ..posters import Poster
from .kinds import Kinds

_WORK_BETWEEN_TICKS: Final = 20_000


@final
class Equation:
    """`form == 0`, which is what its `source` says."""

    def __init__(self, form: Form, source: Primitive) -> None:
        self.form, self.source = form, source
        self.heaviest = 0
        for weight in form.weights.values():
            self.heaviest = max(self.heaviest, abs(weight))


@final
class Draft:
    """A pass adds through the `builder`, and takes away with `drop` and `pin`."""

    def __init__(
        self, builder: Builder, posters: dict[type, Poster], clock: Clock, counting: bool
    ) -> None:
        self.builder, self.posters, self.clock = builder, posters, clock
        self.flat, self.domains = builder.flat, builder.domains
        #: Whether only the number of solutions need be kept.
        self.counting = counting
        self.work = 0
        self._kinds = Kinds()
        self._equations: list[Equation] = []
        self._read = -1  # How many primitives there were when those were read.

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > _WORK_BETWEEN_TICKS:
            self.work = 0
            self.clock.tick()

    def drop(self, gone: set[Primitive]) -> None:
        if gone:
            self.flat.primitives = [each for each in self.flat.primitives if each not in gone]
            self._kinds, self._read = Kinds(), -1

    def pin(self, variable: int) -> None:
        """Fix one that no primitive mentions any longer, so that it multiplies no count."""
        least = self.domains[variable].lo
        self.domains[variable] = Domain.between(least, least)

    def is_auxiliary(self, variable: int) -> bool:
        """Whether only the primitives need its value."""
        is_needed = variable == self.flat.cost or variable in self.flat.counted
        return variable >= self.builder.declared and not is_needed

    def fits(self, form: Form) -> bool:
        """Whether the back end can hold the numbers of a relation on it."""
        magnitude = abs(form.constant)
        for variable, weight in form.weights.items():
            domain = self.domains[variable]
            magnitude += abs(weight) * max(-domain.lo, domain.hi)
        return self.builder.largest is None or magnitude <= self.builder.largest

    def kinds(self) -> Kinds:
        kinds, primitives = self._kinds, self.flat.primitives
        for place in range(kinds.count, len(primitives)):
            kinds.add(primitives[place], self.domains)
        return kinds

    def occurrences(self) -> list[int]:
        """How often each variable is mentioned. To be the cost counts once."""
        counts = [0] * len(self.domains)
        for primitive in self.flat.primitives:
            self.spend(1)
            for variable in primitive.mentions():
                counts[variable] += 1
        if self.flat.cost is not None:
            counts[self.flat.cost] += 1
        return counts

    def _equation(self, primitive: Primitive) -> Equation | None:
        """The linear equation that it amounts to, if any."""
        domains = self.domains
        if isinstance(primitive, Linear) and self.relation(primitive) == "==":
            variables, weights, bound = primitive.variables, primitive.weights, primitive.bound
        elif isinstance(primitive, Divide) and self._is_linear(primitive):
            variables = [primitive.dividend, primitive.quotient, primitive.rest]
            weights, bound = [1, -domains[primitive.divisor].lo, -1], 0
        else:
            return None
        self.spend(len(variables))
        form = Form({}, -bound)
        for place, variable in enumerate(variables):
            if domains[variable].size == 1:
                form.constant += weights[place] * domains[variable].lo
            else:
                form.weights[variable] = weights[place]
        return Equation(form, primitive) if form.weights else None

    def _is_linear(self, divide: Divide) -> bool:
        divisor = self.domains[divide.divisor]
        return divisor.size == 1 and self.domains[divide.rest].hi < divisor.lo

    def equations(self) -> list[Equation]:
        """They may have variables that have been fixed since the primitives last changed."""
        primitives = self.flat.primitives
        if self._read != len(primitives):
            found = [self._equation(primitive) for primitive in self.kinds().equalities]
            self._read, self._equations = len(primitives), [each for each in found if each]
        return self._equations

    def relation(self, linear: Linear) -> str:
        """How its sum is known to stand to its bound: "<=", "==", "!=", or "" for none of those."""
        truth = linear.literal is None or self.builder.truth(linear.literal)
        if truth:
            return linear.relation
        return "!=" if truth is False and linear.relation == "==" else ""
