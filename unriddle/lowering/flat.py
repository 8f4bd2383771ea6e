"""A lowered model: numbered variables, and primitive constraints on them.

A literal is the number of a 0..1 variable, for "it is 1", or that number's complement (`~n`).
Every variable beyond the model's own has exactly one value for each assignment of those.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..core.domain import Domain


@dataclass(slots=True)
class Linear:
    """`sum(weight * variable) <relation> bound`; with a literal, exactly when that is true."""

    variables: list[int]
    weights: list[int]
    relation: str  # "<=", "==" or "!="
    bound: int
    literal: int | None = None


@dataclass(slots=True)
class Member:
    """The literal is true exactly when the variable is among the values."""

    variable: int
    values: Domain
    literal: int


@dataclass(slots=True)
class Clause:
    """Some literal is true."""

    literals: list[int]


@dataclass(slots=True)
class Times:
    result: int
    left: int
    right: int


@dataclass(slots=True)
class Divide:
    """`divmod` of a dividend from 0 up by a divisor from 1 up, for a back end that asks for it."""

    quotient: int
    rest: int
    dividend: int
    divisor: int


@dataclass(slots=True)
class Lookup:
    """`result == options[index]`. The index's domain lies within the options."""

    result: int
    index: int
    options: list[int]


@dataclass(slots=True)
class Extreme:
    """The result is the least, or else the greatest, of the variables."""

    result: int
    variables: list[int]
    least: bool


@dataclass(slots=True)
class Opaque:
    """The literal is true exactly when `test`, a black box, accepts the variables' values."""

    test: Callable[[Sequence[int]], bool]
    variables: list[int]
    literal: int


@dataclass(slots=True)
class Native:
    """A global constraint that must hold, whose operands are `variable + offset`.

    Only all-different has offsets other than 0, or the same variable twice.
    """

    node: Any
    variables: list[int]
    offsets: list[int]


Primitive = Linear | Member | Clause | Times | Divide | Lookup | Extreme | Opaque | Native


@dataclass
class Flat:
    """The model's own variables come first. `cost` is the variable to minimise."""

    domains: list[Domain]
    primitives: list[Primitive] = field(default_factory=list)
    cost: int | None = None
    infeasible: bool = False

    def significance(self) -> dict[int, int]:
        """Each variable's largest weight, if above 1. Search does well to start there."""
        weights: dict[int, int] = {}
        for primitive in self.primitives:
            if isinstance(primitive, Linear):
                for variable, weight in zip(primitive.variables, primitive.weights, strict=True):
                    if abs(weight) > weights.get(variable, 1):
                        weights[variable] = abs(weight)
        return weights


def kind(primitive: Primitive) -> type:
    """The class under which a back end's table lists this primitive."""
    return type(primitive.node) if isinstance(primitive, Native) else type(primitive)
