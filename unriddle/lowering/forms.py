"""Linear forms over a lowered model's variables."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Form(NamedTuple):
    """`sum(weight * variable) + constant`."""

    weights: dict[int, int]
    constant: int = 0

    def times(self, factor: int, plus: int = 0) -> Form:
        return combined([(factor, self)], plus)

    def minus(self, other: Form, plus: int = 0) -> Form:
        return combined([(1, self), (-1, other)], plus)

    def value(self, given: Mapping[int, int]) -> int:
        return self.constant + sum(weight * given[each] for each, weight in self.weights.items())


def of_variable(variable: int) -> Form:
    return Form({variable: 1})


def of_literal(literal: int) -> Form:
    return Form({literal: 1}) if literal >= 0 else Form({~literal: -1}, 1)


def combined(parts: Iterable[tuple[int, Form]], constant: int = 0) -> Form:
    weights: dict[int, int] = {}
    for factor, form in parts:
        constant += factor * form.constant
        for variable, weight in form.weights.items():
            weights[variable] = weights.get(variable, 0) + factor * weight
    return Form(weights, constant)
