"""Linear forms over a lowered model's variables."""

from __future__ import annotations

from collections.abc import Mapping
from typing import final


@final
class Form:
    """`sum(weight * variable) + constant`. Only the code that makes one may change it."""

    def __init__(self, weights: dict[int, int], constant: int = 0) -> None:
        self.weights, self.constant = weights, constant

    def add(self, factor: int, other: Form) -> None:
        self.constant += factor * other.constant
        for variable, weight in other.weights.items():
            self.add_term(factor * weight, variable)

    def add_term(self, weight: int, variable: int) -> None:
        self.weights[variable] = self.weights.get(variable, 0) + weight

    def times(self, factor: int, plus: int = 0) -> Form:
        result = Form({}, plus)
        result.add(factor, self)
        return result

    def plus(self, factor: int, other: Form) -> Form:
        result = Form(self.weights.copy(), self.constant)
        result.add(factor, other)
        return result

    def minus(self, other: Form) -> Form:
        return self.plus(-1, other)

    def value(self, given: Mapping[int, int]) -> int:
        return self.constant + sum(weight * given[each] for each, weight in self.weights.items())


def of_variable(variable: int) -> Form:
    return Form({variable: 1})


def of_literal(literal: int) -> Form:
    return Form({literal: 1}) if literal >= 0 else Form({~literal: -1}, 1)
