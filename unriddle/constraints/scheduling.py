"""Tasks on a time line. A task runs over `start <= t < start + duration`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import Any, TypeVar

from ..core.arrays import as_terms
from ..core.expressions import And, Expr, Or, Term, as_term
from .base import Constraint, examples, listed, same_length

T = TypeVar("T")


def columns(operands: Sequence[T], count: int) -> list[Sequence[T]]:
    """A scheduling constraint's operands, as its starts, its durations and perhaps its demands."""
    tasks = len(operands) // count
    return [operands[column * tasks : (column + 1) * tasks] for column in range(count)]


class NoOverlap(Constraint):
    @property
    def ordinary(self) -> bool:
        return bool(self.args) and all(length.lo > 0 for length in columns(self.args, 2)[1])

    def meaning(self, values: Sequence[int]) -> bool:
        return not self.violated(values)

    def violated(self, values: Sequence[int | None]) -> bool:
        tasks = sorted(
            (start, start + length)
            for start, length in zip(*columns(values, 2), strict=True)
            if start is not None and length is not None and length > 0
        )
        return any(later[0] < earlier[1] for earlier, later in pairwise(tasks))

    def decompose(self) -> Expr:
        tasks = zip(*columns(self.args, 2), strict=True)
        return And(
            Or([s + d <= t, t + e <= s, *(length <= 0 for length in (d, e) if length.lo <= 0)])
            for (s, d), (t, e) in combinations(tasks, 2)
        )

    def spell(self, args: Sequence[str]) -> str:
        return f"no_overlap({', '.join(map(listed, columns(args, 2)))})"


class Cumulative(Constraint):
    """The operands are the starts, the durations, the demands and last the capacity."""

    @property
    def ordinary(self) -> bool:
        tasks = len(self.args) // 3
        return tasks > 0 and all(amount.lo >= 0 for amount in self.args[tasks:])

    def meaning(self, values: Sequence[int]) -> bool:
        tasks = list(zip(*columns(values[:-1], 3), strict=True))
        moments = {moment for start, length, _ in tasks for moment in (start, start + length)}
        loads = (sum(need for s, d, need in tasks if s <= moment < s + d) for moment in moments)
        return max(loads, default=0) <= values[-1]

    def violated(self, values: Sequence[int | None]) -> bool:
        if not self.ordinary or values[-1] is None:
            return False
        known = [task for task in zip(*columns(values[:-1], 3), strict=True) if None not in task]
        return not self.meaning([*(task[c] for c in range(3) for task in known), values[-1]])

    def decompose(self) -> Expr:
        tasks, capacity = list(zip(*columns(self.args[:-1], 3), strict=True)), self.args[-1]
        # The load can only rise where a task starts, or where one that gives something back ends.
        moments = [s for s, _, _ in tasks] + [s + d for s, d, need in tasks if need.lo < 0]
        loads = [sum(need * ((s <= t) & (t < s + d)) for s, d, need in tasks) for t in moments]
        return And(capacity >= load for load in [0, *loads])

    def spell(self, args: Sequence[str]) -> str:
        return f"cumulative({', '.join(map(listed, columns(args[:-1], 3)))}, {args[-1]})"


@examples(
    (([0, 2], [2, 1]), True), (([0, 1], [3, 0]), True), (([], []), True), (([0, 1], [2, 1]), False)
)
def no_overlap(starts: Any, durations: Any) -> Expr:
    """No two tasks run at once. A task of duration 0 or less conflicts with nothing."""
    begins, lengths = as_terms(starts, "no_overlap"), as_terms(durations, "no_overlap")
    same_length("no_overlap", starts=begins, durations=lengths)
    return NoOverlap(begins + lengths)


@examples(
    (([0, 1], [2, 2], [1, 1], 2), True),
    (([0, 1], [2, 0], [2, 3], 2), True),
    (([], [], [], 0), True),
    (([0, 1], [2, 2], [2, 1], 2), False),
)
def cumulative(starts: Any, durations: Any, demands: Any, capacity: Term) -> Expr:
    """At every moment, the demands of the running tasks add up to at most the capacity."""
    begins, lengths, needs = (as_terms(xs, "cumulative") for xs in (starts, durations, demands))
    same_length("cumulative", starts=begins, durations=lengths, demands=needs)
    return Cumulative([*begins, *lengths, *needs, as_term(capacity)])
