"""Where an optimisation stands: the best solution so far, and what is proved about it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from ..core.model import Model
from ..core.numbers import spelt
from ..runtime.errors import WrongAnswer

Assignment: TypeAlias = tuple[int, ...]


class Standing:
    """Costs are the objectives, negated where they are maximised, so that less is always better."""

    def __init__(self, model: Model) -> None:
        self.signs = model.signs
        self.best: Assignment | None = None
        self.costs: list[int] = []
        #: The least that the first cost can be.
        self.least = model.costs[0].lo if self.signs else 0

    @property
    def objectives(self) -> list[int]:
        """Those of the best solution."""
        return [sign * cost for sign, cost in zip(self.signs, self.costs, strict=False)]

    @property
    def bound(self) -> int:
        return self.signs[0] * self.least

    def note_solution(self, assignment: Assignment, objectives: Sequence[int], solver: str) -> bool:
        """Whether it is the best so far."""
        costs = [sign * value for sign, value in zip(self.signs, objectives, strict=True)]
        if costs[0] < self.least:
            raise WrongAnswer(
                f"{solver} claimed that the objective cannot pass {spelt(self.bound)}, "
                f"and then found {spelt(objectives[0])}",
                assignment,
            )
        if improves := self.best is None or costs < self.costs:
            self.best, self.costs = assignment, costs
        return improves

    def note_bound(self, cost: int) -> bool:
        """Whether it is tighter. It may speak only of solutions that beat the best."""
        before, self.least = self.least, max(self.least, min([cost, *self.costs[:1]]))
        return self.least > before


def in_turn(objectives: Sequence[int]) -> str:
    return " then ".join(map(spelt, objectives))


def gap_between(objective: int, bound: int) -> str:
    """As a share of the larger, it is rounded up, so that only a closed gap is 0%."""
    gap = abs(objective - bound)
    return f"gap {spelt(gap)} ({-(-100 * gap // max(abs(objective), abs(bound), 1))}%)"


def standing_in_words(objectives: Sequence[int], bound: int | None) -> str:
    parts = [f"best so far {in_turn(objectives)}"] if objectives else []
    if len(objectives) > 1 and objectives[0] == bound:
        parts.append("the first proved best")
    elif bound is not None:
        parts.append(f"bound {spelt(bound)}")
        parts += [gap_between(objectives[0], bound)] if objectives else []
    return ", ".join(parts)
