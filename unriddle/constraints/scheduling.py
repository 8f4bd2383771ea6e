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
        starts, durations, *presence = self.grouped(values)
        tasks = _present(zip(starts, durations, strict=True), *presence)
        spans = sorted((s, s + d) for s, d in tasks if s is not None and d is not None and d > 0)
        return any(later[0] < earlier[1] for earlier, later in pairwise(spans))

    def decompose(self) -> Expr:
        starts, durations, *presence = self.grouped(self.args)
        if not self.ordinary:
            present = presence[0] if presence else [Truth(1)] * len(starts)
            return _without_empty_tasks(starts, durations, present)
        # For each task, the condition that it is absent, if it can be.
        absent = [[Not([group[at]]) for group in presence] for at in range(len(starts))]
        pairs = combinations(zip(starts, durations, absent, strict=True), 2)
        return And(Or([s + d <= t, t + e <= s, *a, *b]) for (s, d, a), (t, e, b) in pairs)


class OptionalNoOverlap(_WithPresence, NoOverlap, parameters=[]):
    """The operands are the starts, the durations, and whether each task is present."""


def _present(tasks: Iterable[Any], presence: Iterable[int | None] | None = None) -> Iterable[Any]:
    """Those that are known to be. By default, all are."""
    return tasks if presence is None else compress(tasks, presence)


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


class _OnAResource(Constraint):
    """What `cumulative` means, whether or not its tasks may be absent."""

    function = "cumulative"

    @property
    def ordinary(self) -> bool:
        tasks = len(self.grouped(self.args)[0])
        return tasks > 0 and all(amount.lo >= 0 for amount in self.args[tasks:])

    def meaning(self, values: Sequence[int]) -> bool:
        starts, durations, demands, capacity, *presence = self.grouped(values)
        tasks = _present(zip(starts, durations, demands, strict=True), *presence)
        return bool(_peak_load(tasks) <= capacity)


class Cumulative(_OnAResource, parameters=[]):
    """The operands are the starts, the durations, the demands and last the capacity."""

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


class OptionalCumulative(_WithPresence, _OnAResource, parameters=[]):
    """The operands are those of Cumulative, and then whether each task is present."""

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
