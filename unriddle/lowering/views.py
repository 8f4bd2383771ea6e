"""A *view* is a variable x or its mirror, 1 - x. An upper bound is the mirror's lower bound.

Views are numbered so that `view ^ 1` is the other one. A *literal* is `view >= bound`, and its
negation is `view ^ 1 >= 2 - bound`. A view of a 0..1 variable stands for `view >= 1`.
"""

from __future__ import annotations

from typing import Final

from .flat import Linear, Native

#: The views of the constant 1.
TRUE: Final = 0
FALSE: Final = 1


def view_of(variable: int) -> int:
    return 2 * variable + 2


def view_of_literal(literal: int | None) -> int:
    if literal is None:
        return TRUE
    return view_of(literal) if literal >= 0 else view_of(~literal) ^ 1


def grouped_views(native: Native) -> list[list[int]]:
    """Those of its operands, in the groups that the constraint was given."""
    groups = [group if isinstance(group, list) else [group] for group in native.groups()]
    return [[view_of_literal(each) for each in group] for group in groups]


def normalised(linear: Linear) -> tuple[list[int], list[int], int]:
    """Its views, weights and bound, with mirrors in place of negative weights."""
    views, weights, bound = [], [], linear.bound
    for place, weight in enumerate(linear.weights):
        views.append(view_of(linear.variables[place]) ^ (weight < 0))
        weights.append(abs(weight))
        bound -= min(weight, 0)
    return views, weights, bound


def mirrored(views: list[int]) -> list[int]:
    return [view ^ 1 for view in views]
