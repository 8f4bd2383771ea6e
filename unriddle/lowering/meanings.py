"""What each primitive means, on plain values."""

from __future__ import annotations

from .flat import (
    Clause,
    Combinations,
    Extreme,
    Linear,
    Lookup,
    Member,
    Native,
    Primitive,
    Times,
)


def holds(primitive: Primitive, values: dict[int, int]) -> bool:
    """Whether it holds, given a value for each variable that it mentions."""
    if isinstance(primitive, Linear):
        gap, relation = shortfall(primitive, values), primitive.relation
        truth = gap >= 0 if relation == "<=" else (gap == 0) == (relation == "==")
        return truth == _is_true(primitive.literal, values)
    if isinstance(primitive, Clause):
        return any(_is_true(literal, values) for literal in primitive.literals)
    if isinstance(primitive, Member):
        inside = values[primitive.variable] in primitive.values
        return inside == _is_true(primitive.literal, values)
    if isinstance(primitive, (Times, Lookup, Extreme)):
        return values[primitive.result] == result(primitive, values)
    if isinstance(primitive, Combinations):
        return _is_a_combination(primitive, values)
    if isinstance(primitive, Native) and primitive.use != "reified":
        terms = zip(primitive.variables, primitive.offsets, strict=True)
        operands = [_value(variable, values) + offset for variable, offset in terms]
        return not _is_true(primitive.literal, values) or bool(primitive.node.meaning(operands))
    raise NotImplementedError(f"no meaning is stated for {type(primitive).__name__}")


def shortfall(linear: Linear, values: dict[int, int]) -> int:
    """Its bound, less its sum."""
    gap = linear.bound
    for place, variable in enumerate(linear.variables):
        gap -= linear.weights[place] * values[variable]
    return gap


def result(function: Times | Lookup | Extreme, values: dict[int, int]) -> int:
    """What its result must be, given its operands."""
    if isinstance(function, Times):
        return values[function.left] * values[function.right]
    if isinstance(function, Lookup):
        return values[function.options[values[function.index]]]
    operands = [values[variable] for variable in function.variables]
    return int(min(operands) if function.least else max(operands))


def _is_a_combination(primitive: Combinations, values: dict[int, int]) -> bool:
    taken = [values[variable] for variable in primitive.variables]
    for outsider, rivals in primitive.outsiders:
        if any(rivals >> at & 1 and value == values[outsider] for at, value in enumerate(taken)):
            return False
    bits = sum([1 << (value - primitive.origin) for value in set(taken)])
    return bits in primitive.sets


def _value(literal: int, values: dict[int, int]) -> int:
    return values[literal] if literal >= 0 else 1 - values[~literal]


def _is_true(literal: int | None, values: dict[int, int]) -> bool:
    return literal is None or _value(literal, values) != 0
