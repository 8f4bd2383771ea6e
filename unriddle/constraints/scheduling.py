"""Tasks on a time line. A task runs over `start <= t < start + duration`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations, pairwise
from typing import Any

from ..core.arrays import as_terms
from ..core.expressions import And, Expr, Or, Term, as_term
from .base import Constraint, examples, same_length


class NoOverlap(Constraint, parameters=[]):
    """The operands are the starts and the durations."""

    function = "no_overlap"

    @property
    def ordinary(self) -> bool:
        return bool(self.args) and all(length.lo > 0 for length in self.grouped(self.args)[1])

    def meaning(self, values: Sequence[int]) -> bool:
        return not self.violated(values)

    def violated(self, values: Sequence[int | None]) -> bool:
        tasks = sorted(
            (start, start + length)
            for start, length in zip(*self.grouped(values), strict=True)
            if start is not None and length is not None and length > 0
        )
        return any(later[0] < earlier[1] for earlier, later in pairwise(tasks))

    def decompose(self) -> Expr:
        tasks = zip(*self.grouped(self.args), strict=True)
        return And(
            Or([s + d <= t, t + e <= s, *(length <= 0 for length in (d, e) if length.lo <= 0)])
            for (s, d), (t, e) in combinations(tasks, 2)
        )


class Cumulative(Constraint, parameters=[]):
    """The operands are the starts, the durations, the demands and last the capacity."""

    function = "cumulative"

    @property
    def ordinary(self) -> bool:
        tasks = len(self.args) // 3
        return tasks > 0 and all(amount.lo >= 0 for amount in self.args[tasks:])

    def meaning(self, values: Sequence[int]) -> bool:
        *columns, capacity = self.grouped(values)
        return bool(_peak_load(zip(*columns, strict=True)) <= capacity)

    def violated(self, values: Sequence[int | None]) -> bool:
        *columns, capacity = self.grouped(values)
        known = (task for task in zip(*columns, strict=True) if None not in task)
        return self.ordinary and capacity is not None and _peak_load(known) > capacity

    def decompose(self) -> Expr:
        *columns, capacity = self.grouped(self.args)
        tasks = list(zip(*columns, strict=True))
        # The load can only rise where a task starts, or where one that gives something back ends.
        moments = [s for s, _, _ in tasks] + [s + d for s, d, need in tasks if need.lo < 0]
        loads = [sum(need * ((s <= t) & (t < s + d)) for s, d, need in tasks) for t in moments]
        return And(capacity >= load for load in [0, *loads])


def _peak_load(tasks: Iterable[tuple[int, ...]]) -> int:
    changes: Counter[int] = Counter()
    for start, duration, demand in tasks:
        if duration > 0:
            changes[start] += demand
            changes[start + duration] -= demand
    return max(accumulate((changes[moment] for moment in sorted(changes)), initial=0))


@examples(
    (([0, 2], [2, 1]), True), (([0, 1], [3, 0]), True), (([], []), True), (([0, 1], [2, 1]), False)
)
def no_overlap(starts: Any, durations: Any) -> Expr:
    """The condition that no two tasks run at once. One may start at the moment when another ends.

    Args:
        starts: A term for each task.
        durations: A term for each task. One of duration 0 or less conflicts with nothing.

    >>> from unriddle import Model, no_overlap, solve
    >>> model = Model()
    >>> starts = model.int_array("starts", 2, 0, 3)
    >>> model.add(no_overlap(starts, [3, 4]))
    >>> solve(model).solution[starts]
    [0, 3]
    """
    begins, lengths = as_terms(starts, "no_overlap"), as_terms(durations, "no_overlap")
    same_length("no_overlap", starts=begins, durations=lengths)
    return NoOverlap(begins, lengths)


@examples(
    (([0, 1], [2, 2], [1, 1], 2), True),
    (([0, 1], [2, 0], [2, 3], 2), True),
    (([], [], [], 0), True),
    (([0, 1], [2, 2], [2, 1], 2), False),
)
def cumulative(starts: Any, durations: Any, demands: Any, capacity: Term) -> Expr:
    """The condition that the demands of the running tasks never add up to more than the capacity.

    Args:
        starts, durations: A term for each task. It runs while `start <= t < start + duration`.
        demands: A term for each task: how much of the resource it takes while it runs.
        capacity: A single term: how much of the resource there is.

    >>> from unriddle import Model, cumulative, maximum, solve
    >>> model = Model()
    >>> starts = model.int_array("starts", 3, 0, 9)
    >>> model.add(cumulative(starts, durations=[2, 2, 2], demands=[1, 1, 2], capacity=2))
    >>> model.minimize(maximum(starts + 2))
    >>> solve(model).objective
    4
    """
    begins, lengths, needs = (as_terms(xs, "cumulative") for xs in (starts, durations, demands))
    same_length("cumulative", starts=begins, durations=lengths, demands=needs)
    return Cumulative(begins, lengths, needs, as_term(capacity))
