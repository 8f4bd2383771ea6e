"""Where an optimisation stands: the best solution so far, and what is proved about it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

from ..core.model import Model
from ..core.rationals import Value, written
from ..runtime.errors import WrongAnswer

Assignment: TypeAlias = tuple[int, ...]


class Standing:
    """Costs are the objectives, negated where they are maximised, so that less is always better."""

    def __init__(self, model: Model) -> None:
        self.signs, self._true_values = model.signs, model.true_values
        self.best: Assignment | None = None
        self.costs: list[int] = []
        #: The least that the first cost can be.
        self.least = model.costs[0].lo if self.signs else 0

    @property
    def keys(self) -> list[int]:
        """The values of `model.objectives` in the best solution."""
        return [sign * cost for sign, cost in zip(self.signs, self.costs, strict=False)]

    @property
    def objectives(self) -> list[Value]:
        """The same, as the user knows them."""
        return self._true_values(self.keys)

    @property
    def bound(self) -> Value:
        return self._true_values([self.signs[0] * self.least])[0]

    def note_solution(self, assignment: Assignment, keys: Sequence[int], solver: str) -> bool:
        """Whether it is the best so far."""
        costs = [sign * value for sign, value in zip(self.signs, keys, strict=True)]
        if costs[0] < self.least:
            raise WrongAnswer(
                f"{solver} claimed that the objective cannot pass {written(self.bound)}, "
                f"and then found {written(self._true_values(keys)[0])}",
                assignment,
            )
        if improves := self.best is None or costs < self.costs:
            self.best, self.costs = assignment, costs
        return improves

    def note_bound(self, cost: int) -> bool:
        """Whether it is tighter. It may speak only of solutions that beat the best."""
        before, self.least = self.least, max(self.least, min([cost, *self.costs[:1]]))
        return self.least > before


def in_turn(objectives: Sequence[Value]) -> str:
    return " then ".join(map(written, objectives))


def gap_between(objective: Value, bound: Value) -> str:
    """As a share of the larger, it is rounded up, so that only a closed gap is 0%."""
    one, other = Fraction(objective), Fraction(bound)
    gap, larger = abs(one - other), max(abs(one), abs(other)) or 1
    return f"gap {written(gap)} ({math.ceil(100 * gap / larger)}%)"


def standing_in_words(objectives: Sequence[Value], bound: Value | None) -> str:
    parts = [f"best so far {in_turn(objectives)}"] if objectives else []
    if len(objectives) > 1 and objectives[0] == bound:
        parts.append("the first proved best")
    elif bound is not None:
        parts.append(f"bound {written(bound)}")
        parts += [gap_between(objectives[0], bound)] if objectives else []
    return ", ".join(parts)
