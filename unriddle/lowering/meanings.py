"""What each primitive means, on plain values."""

from __future__ import annotations

from collections.abc import Mapping

from ..core.conditions import RELATIONS
from .flat import Clause, Extreme, Linear, Lookup, Member, Native, Primitive, Times


def holds(primitive: Primitive, values: Mapping[int, int]) -> bool:
    """Whether it holds, given a value for each variable that it mentions."""

    def value(literal: int) -> int:
        return values[literal] if literal >= 0 else 1 - values[~literal]

    def is_true(literal: int | None) -> bool:
        return literal is None or bool(value(literal))

    match primitive:
        case Linear(variables=variables, weights=weights):
            total = sum(weight * values[v] for weight, v in zip(weights, variables, strict=True))
            truth: bool = RELATIONS[primitive.relation](total, primitive.bound)
            return truth == is_true(primitive.literal)
        case Member():
            return (values[primitive.variable] in primitive.values) == is_true(primitive.literal)
        case Clause():
            return any(map(is_true, primitive.literals))
        case Times():
            return values[primitive.result] == values[primitive.left] * values[primitive.right]
        case Lookup():
            return values[primitive.result] == values[primitive.options[values[primitive.index]]]
        case Extreme():
            pick = min if primitive.least else max
            return values[primitive.result] == pick(values[v] for v in primitive.variables)
        case Native(variables=variables, offsets=offsets, use="required" | "implied"):
            operands = [value(v) + offset for v, offset in zip(variables, offsets, strict=True)]
            return not is_true(primitive.literal) or bool(primitive.node.meaning(operands))
    raise NotImplementedError(f"no meaning is stated for {type(primitive).__name__}")
