"""A lowered model: numbered variables, and primitive constraints on them.

A literal is the number of a 0..1 variable, for "it is 1", or that number's complement (`~n`).
Every variable beyond the model's own has exactly one value for each assignment of those.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Final, final

from ..core.domain import Domain
from .posters import Use

#: The `rule` of a primitive that comes from the objective, or from no part of the model.
NO_RULE: Final = -1


class Primitive:
    """`rule` is the place in `model.rules` of the first rule that needed it."""

    rule: int = NO_RULE

    def mentions(self) -> list[int]:
        """Its variables, those of its literals included. The list must not be changed."""
        raise NotImplementedError


@final
class Linear(Primitive):
    """`sum(weight * variable) <relation> bound`; with a literal, exactly when that is true."""

    def __init__(self, variables: list[int], weights: list[int], relation: str, bound: int) -> None:
        self.variables, self.weights, self.bound = variables, weights, bound
        self.relation = relation  # "<=", "==" or "!="
        self.literal: int | None = None

    def mentions(self) -> list[int]:
        return (
            self.variables if self.literal is None else [*self.variables, variable_of(self.literal)]
        )


@final
class Member(Primitive):
    """The literal is true exactly when the variable is among the values."""

    def __init__(self, variable: int, values: Domain, literal: int) -> None:
        self.variable, self.values, self.literal = variable, values, literal

    def mentions(self) -> list[int]:
        return [self.variable, variable_of(self.literal)]


@final
class Clause(Primitive):
    """Some literal is true."""

    def __init__(self, literals: list[int]) -> None:
        self.literals = literals

    def mentions(self) -> list[int]:
        return [variable_of(literal) for literal in self.literals]


@final
class Times(Primitive):
    def __init__(self, result: int, left: int, right: int) -> None:
        self.result, self.left, self.right = result, left, right

    def mentions(self) -> list[int]:
        return [self.result, self.left, self.right]


@final
class Divide(Primitive):
    """`divmod` of a dividend from 0 up by a divisor from 1 up, for a back end that asks for it."""

    def __init__(self, quotient: int, rest: int, dividend: int, divisor: int) -> None:
        self.quotient, self.rest, self.dividend, self.divisor = quotient, rest, dividend, divisor

    def mentions(self) -> list[int]:
        return [self.quotient, self.rest, self.dividend, self.divisor]


@final
class Lookup(Primitive):
    """`result == options[index]`. The index's domain lies within the options."""

    def __init__(self, result: int, index: int, options: list[int]) -> None:
        self.result, self.index, self.options = result, index, options

    def mentions(self) -> list[int]:
        return [self.result, self.index, *self.options]


@final
class Extreme(Primitive):
    """The result is the least, or else the greatest, of the variables."""

    def __init__(self, result: int, variables: list[int], least: bool) -> None:
        self.result, self.variables, self.least = result, variables, least

    def mentions(self) -> list[int]:
        return [self.result, *self.variables]


@final
class Opaque(Primitive):
    """The literal is true exactly when `test`, a black box, accepts the variables' values."""

    def __init__(
        self, test: Callable[[Sequence[int]], object], variables: list[int], literal: int
    ) -> None:
        self.test, self.variables, self.literal = test, variables, literal

    def mentions(self) -> list[int]:
        return [*self.variables, variable_of(self.literal)]


@final
class Combinations(Primitive):
    """The variables all differ, and the set of their values is one of the `sets`.

    A set has bit i for the value `origin + i`. Each of the `outsiders` is a variable, with a bit
    for each of the variables that it differs from. Presolve makes it, for a back end that asks.
    """

    def __init__(
        self, variables: list[int], origin: int, sets: list[int], outsiders: list[tuple[int, int]]
    ) -> None:
        self.variables, self.origin, self.sets, self.outsiders = variables, origin, sets, outsiders

    def mentions(self) -> list[int]:
        return self.variables + [variable for variable, _ in self.outsiders]


@final
class DistinctSum(Primitive):
    """`sum(weight * variable) == bound`, where each group has one weight and its variables differ.

    Presolve makes it of variables with few values, for a back end that asks.
    """

    def __init__(self, groups: list[list[int]], weights: list[int], bound: int) -> None:
        self.groups, self.weights, self.bound = groups, weights, bound

    def mentions(self) -> list[int]:
        return [variable for group in self.groups for variable in group]


@final
class Native(Primitive):
    """A global constraint, kept whole. Its operands are `variable + offset`.

    It is "required" to hold, "implied" by its literal, or "reified": true exactly when that is.
    Unless its `Poster` takes `offsets`, they are all 0. If it takes `literals`, some of the
    `variables` are those. If it takes neither, no variable comes twice.
    """

    def __init__(
        self, node: Any, variables: list[int], offsets: list[int], use: Use, literal: int | None
    ) -> None:
        self.node, self.variables, self.offsets = node, variables, offsets
        self.use, self.literal = use, literal

    def groups(self) -> list[Any]:
        """Its variables, grouped as the constraint's operands are."""
        return list(self.node.grouped(self.variables))

    def mentions(self) -> list[int]:
        return [variable_of(each) for each in self.variables] + _of_literal(self.literal)


@final
class Flat:
    """The model's own variables come first. `cost` is the variable to minimise.

    Search does well to fix the `leading` variables first, since those decide many others. Once
    presolve has left out variables for a count, the `counted` ones tell solutions apart too.
    """

    def __init__(self, domains: list[Domain], infeasible: bool = False) -> None:
        self.domains, self.infeasible = domains, infeasible
        self.primitives: list[Primitive] = []
        self.cost: int | None = None
        self.leading: list[int] = []
        self.counted: set[int] = set()

    def significance(self) -> dict[int, int]:
        """Each variable's largest weight, if above 1. Search does well to start there."""
        weights: dict[int, int] = {}
        for primitive in self.primitives:
            if isinstance(primitive, Linear):
                for place, weight in enumerate(primitive.weights):
                    if abs(weight) > 1 and abs(weight) > weights.get(primitive.variables[place], 1):
                        weights[primitive.variables[place]] = abs(weight)
        return weights

    def within(self, bounds: Sequence[tuple[int, int, int]]) -> Flat:
        """A copy in which each (variable, lo, hi) holds too."""
        narrower = Flat(self.domains, self.infeasible)
        narrower.primitives, narrower.cost = self.primitives.copy(), self.cost
        narrower.leading = self.leading
        for variable, lo, hi in bounds:
            narrower.primitives.append(Linear([variable], [-1], "<=", -lo))
            narrower.primitives.append(Linear([variable], [1], "<=", hi))
        return narrower


def kind(primitive: Primitive) -> type:
    """The class under which a back end's table lists this primitive."""
    return type(primitive.node) if isinstance(primitive, Native) else type(primitive)


def equations(primitives: list[Primitive]) -> list[Linear]:
    """The linear equations that always hold."""
    linears = [each for each in primitives if isinstance(each, Linear)]
    return [each for each in linears if each.relation == "==" and each.literal is None]


def variable_of(literal: int) -> int:
    return literal if literal >= 0 else ~literal


def _of_literal(literal: int | None) -> list[int]:
    return [] if literal is None else [variable_of(literal)]
