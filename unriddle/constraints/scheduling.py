"""Tasks on a time line. A task runs over `start <= t < start + duration`."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations, compress, pairwise
from typing import Any

from ..core.arrays import as_terms
from ..core.conditions import And, Not, Or
from ..core.expressions import Expr, Term, Truth, as_condition, as_term
from ..core.types import Condition, Conditions, Terms
from .base import Constraint, Refutable, examples, listed, same_length
from .selection import maximum


class _WithPresence(Constraint):
    """Its last operands say whether each task is present."""

    def spell(self, args: Sequence[str]) -> str:
        if len(args) != len(self.args):
            return f"{self.function}({listed(args)})"
        *others, present = (g if isinstance(g, str) else listed(g) for g in self.grouped(args))
        return f"{self.function}({', '.join(others)}, present={present})"


class NoOverlap(Refutable, parameters=[]):
    """The operands are the starts and the durations."""

    function = "no_overlap"

    @property
    def ordinary(self) -> bool:
        return bool(self.args) and all(length.lo > 0 for length in self.grouped(self.args)[1])

    def violated(self, values: Sequence[int | None]) -> bool:
        return _any_overlap(zip(*self.grouped(values), strict=True))

    def decompose(self) -> Expr:
        starts, durations = self.grouped(self.args)
        if not self.ordinary:
            return _without_empty_tasks(starts, durations, [Truth(1)] * len(starts))
        tasks = zip(starts, durations, strict=True)
        return And(Or([s + d <= t, t + e <= s]) for (s, d), (t, e) in combinations(tasks, 2))


class OptionalNoOverlap(_WithPresence, NoOverlap, parameters=[]):
    """The operands are the starts, the durations, and whether each task is present."""

    def violated(self, values: Sequence[int | None]) -> bool:
        *columns, present = self.grouped(values)
        return _any_overlap(compress(zip(*columns, strict=True), present))

    def decompose(self) -> Expr:
        if not self.ordinary:
            return _without_empty_tasks(*self.grouped(self.args))
        starts, durations, present = self.grouped(self.args)
        tasks = zip(starts, durations, [Not([each]) for each in present], strict=True)
        return And(
            Or([s + d <= t, t + e <= s, absent, other_absent])
            for (s, d, absent), (t, e, other_absent) in combinations(tasks, 2)
        )


def _any_overlap(tasks: Iterable[tuple[Any, ...]]) -> bool:
    """Of those whose start and duration are known."""
    spans = sorted((s, s + d) for s, d in tasks if s is not None and d is not None and d > 0)
    return any(later[0] < earlier[1] for earlier, later in pairwise(spans))


def _without_empty_tasks(
    starts: Sequence[Expr], durations: Sequence[Expr], present: Sequence[Expr]
) -> Expr:
    """Solvers differ on where an empty task may lie, but not on one that is absent."""
    tasks = [
        (s, d, on) if d.lo > 0 else (s, maximum([d, 1]), on & (d > 0))
        for s, d, on in zip(starts, durations, present, strict=True)
        if d.hi > 0
    ]
    return OptionalNoOverlap(*zip(*tasks, strict=True)) if tasks else And([])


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


class OptionalCumulative(_WithPresence, parameters=[]):
    """The operands are those of Cumulative, and then whether each task is present."""

    function = "cumulative"

    @property
    def ordinary(self) -> bool:
        tasks = len(self.args) // 4
        return tasks > 0 and all(amount.lo >= 0 for amount in self.args[tasks:])

    def meaning(self, values: Sequence[int]) -> bool:
        *columns, capacity, present = self.grouped(values)
        return bool(_peak_load(compress(zip(*columns, strict=True), present)) <= capacity)

    def decompose(self) -> Expr:
        starts, durations, demands, capacity, present = self.grouped(self.args)
        return Cumulative(starts, durations, [*map(operator.mul, demands, present)], capacity)


def _presence(present: Any, place: str, starts: list[Expr]) -> list[Expr]:
    conditions = [as_condition(each, "present=") for each in as_terms(present, "present=")]
    same_length(place, starts=starts, present=conditions)
    return conditions


def _peak_load(tasks: Iterable[tuple[int, ...]]) -> int:
    changes: Counter[int] = Counter()
    for start, duration, demand in tasks:
        if duration > 0:
            changes[start] += demand
            changes[start + duration] -= demand
    return max(accumulate((changes[moment] for moment in sorted(changes)), initial=0))


@examples(
    (([0, 2], [2, 1]), True),
    (([0, 1], [3, 0]), True),
    (([], []), True),
    (([0, 1], [2, 1]), False),
    (([0, 1], [2, 2], [True, False]), True),
    (([0, 1], [2, 2], [True, True]), False),
    (([], [], []), True),
)
def no_overlap(starts: Terms, durations: Terms, *, present: Conditions | None = None) -> Condition:
    """The condition that no two tasks run at once. One may start at the moment when another ends.

    Args:
        starts: A term for each task.
        durations: A term for each task. One of duration 0 or less conflicts with nothing.
        present: A condition for each task. Where it is false, the task conflicts with nothing.

    >>> from unriddle import Model, no_overlap, solve
    >>> model = Model()
    >>> starts = model.int_array("starts", 2, 0, 3)
    >>> model.add(no_overlap(starts, [3, 4]))
    >>> solve(model).solution[starts]
    [0, 3]
    """
    begins, lengths = as_terms(starts, "no_overlap"), as_terms(durations, "no_overlap")
    same_length("no_overlap", starts=begins, durations=lengths)
    if present is None:
        return NoOverlap(begins, lengths)
    return OptionalNoOverlap(begins, lengths, _presence(present, "no_overlap", begins))


@examples(
    (([0, 1], [2, 2], [1, 1], 2), True),
    (([0, 1], [2, 0], [2, 3], 2), True),
    (([], [], [], 0), True),
    (([0, 1], [2, 2], [2, 1], 2), False),
    (([0, 1], [2, 2], [3, 1], 2, [False, True]), True),
    (([0], [1], [2], 1, [True]), False),
)
def cumulative(
    starts: Terms,
    durations: Terms,
    demands: Terms,
    capacity: Term,
    *,
    present: Conditions | None = None,
) -> Condition:
    """The condition that the demands of the running tasks never add up to more than the capacity.

    A task of duration 0 takes nothing. The capacity applies even when no task is running, so a
    negative capacity can never be met.

    Args:
        starts, durations: A term for each task. It runs while `start <= t < start + duration`.
        demands: A term for each task: how much of the resource it takes while it runs.
        capacity: A single term: how much of the resource there is.
        present: A condition for each task. Where it is false, the task takes nothing.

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
    operands = begins, lengths, needs, as_term(capacity)
    if present is None:
        return Cumulative(*operands)
    return OptionalCumulative(*operands, _presence(present, "cumulative", begins))
