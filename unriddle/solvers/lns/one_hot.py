"""*One-hot* groups: Booleans of which exactly one is true, and so stand for one choice."""

from __future__ import annotations

from ...lowering.flat import Flat, Linear, equations


def one_hot_groups(flat: Flat) -> list[list[int]]:
    return [each.variables for each in equations(flat.primitives) if _is_one_hot(each, flat)]


def _is_one_hot(equation: Linear, flat: Flat) -> bool:
    if set(equation.weights) != {equation.bound} or abs(equation.bound) != 1:
        return False
    return all([flat.domains[x].lo >= 0 and flat.domains[x].hi <= 1 for x in equation.variables])


def take_out_common_weights(flat: Flat) -> None:
    """`5 * a + 7 * b`, where one is true, becomes `5 + 2 * b`. Bounds then see that it is not 0."""
    groups = one_hot_groups(flat)
    leading = {group[0]: group for group in groups}
    for each in flat.primitives if groups else []:
        if not isinstance(each, Linear) or leading.keys().isdisjoint(each.variables):
            continue
        weights, bound = dict(zip(each.variables, each.weights, strict=True)), each.bound
        for group in [leading[x] for x in each.variables if x in leading]:
            shares = [weights.get(member, 0) for member in group]
            if common := max(min(shares), 0) + min(max(shares), 0):
                bound -= common
                weights.update({member: weights[member] - common for member in group})
        if variables := [x for x, weight in weights.items() if weight]:
            each.variables, each.weights = variables, [weights[x] for x in variables]
            each.bound = bound
