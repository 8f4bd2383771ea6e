"""Tasks on a time line. A task runs over `start <= t < start + duration`."""

from __future__ import annotations

import operator
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from itertools import accumulate, combinations, compress, pairwise
from typing import Any

from ..core.conditions import And, Comparison, Not, Or
from ..core.expressions import Constant, Expr, Term, Truth, as_condition, as_term
from ..core.iterables import list_of
from ..core.numbers import spelt, whole
from ..core.operands import as_terms, is_collection
from ..core.protocols import Whole
from ..core.types import Condition, Conditions, Terms
from ..runtime.errors import ModelError
from .base import Constraint, Refutable, examples, listed, same_length
from .selection import maximum


class WithPresence(Constraint):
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
        tasks = only_present(zip(starts, durations, strict=True), *presence)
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


class OptionalNoOverlap(WithPresence, NoOverlap, parameters=[]):
    """The operands are the starts, the durations, and whether each task is present."""


class NoOverlapWithSetups(Refutable, parameters=["setups"]):
    """The operands are those of NoOverlap, or of OptionalNoOverlap."""

    function = "no_overlap"

    def __init__(self, *groups: Sequence[Expr], setups: tuple[tuple[int, ...], ...]) -> None:
        super().__init__(*groups)
        self.setups = setups
        self._longest_after = [*map(max, setups)]

    def _parameters(self) -> Hashable:
        return self._groups, self.setups  # Freezing each of its cells would be slow.

    def without_setups(self) -> NoOverlap:
        groups = self.grouped(self.args)
        return OptionalNoOverlap(*groups) if groups[2:] else NoOverlap(*groups)

    def violated(self, values: Sequence[int | None]) -> bool:
        """Each task is compared only with those that start within its longest setup."""
        starts, durations, *presence = self.grouped(values)
        tasks = only_present(enumerate(zip(starts, durations, strict=True)), *presence)
        spans = sorted(
            (s, s + d, i) for i, (s, d) in tasks if s is not None and d is not None and d > 0
        )
        begins = [start for start, _, _ in spans]
        for place, (_, end, i) in enumerate(spans, 1):
            near = spans[place : bisect_left(begins, end + self._longest_after[i], place)]
            if any(start < end + self.setups[i][j] for start, _, j in near):
                return True
        return False

    def decompose(self) -> Expr:
        """The plain constraint adds no meaning, but back ends propagate it as a whole."""
        starts, durations, *presence = self.grouped(self.args)
        # For each task, the conditions under which it conflicts with nothing.
        idle = {
            i: [Not([group[i]]) for group in presence] + ([d <= 0] if d.lo <= 0 else [])
            for i, d in enumerate(durations)
            if d.hi > 0
        }

        def precedes(i: int, j: int) -> Expr:
            return Comparison(starts[i] + durations[i] + self.setups[i][j], "<=", starts[j])

        pairs = (
            Or([*idle[i], *idle[j], precedes(i, j), precedes(j, i)])
            for i, j in combinations(idle, 2)
            if self.setups[i][j] or self.setups[j][i]
        )
        return And([self.without_setups(), *pairs])

    def spell(self, args: Sequence[str]) -> str:
        plain = self.without_setups().spell(args).removesuffix(")")
        shown = spelt([*map(list, self.setups)]) if len(args) == len(self.args) else "..."
        return f"{plain}, setups={shown})"


def only_present(
    tasks: Iterable[Any], presence: Iterable[int | None] | None = None
) -> Iterable[Any]:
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
        tasks = only_present(zip(starts, durations, demands, strict=True), *presence)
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


class OptionalCumulative(WithPresence, _OnAResource, parameters=[]):
    """The operands are those of Cumulative, and then whether each task is present."""

    def decompose(self) -> Expr:
        starts, durations, demands, capacity, present = self.grouped(self.args)
        return Cumulative(starts, durations, [*map(operator.mul, demands, present)], capacity)


def presence_of(present: Any, place: str, **beside: list[Expr]) -> list[Expr]:
    conditions = [as_condition(each, "present=") for each in as_terms(present, "present=")]
    same_length(place, **beside, present=conditions)
    return conditions


def _setup_matrix(setups: Any, tasks: int) -> tuple[tuple[int, ...], ...]:
    """Its diagonal is 0, since no task follows itself."""

    def for_each_task(items: Any, name: str, noun: str) -> list[Any]:
        if not is_collection(items) or isinstance(items, Mapping | Set):
            problem = f"is of type {type(items).__name__}"
        elif len(found := list_of(items)) != tasks:
            problem = f"has {len(found)} {noun}{'s' * (len(found) != 1)}"
        else:
            return found
        raise ModelError(
            f"no_overlap's {name} {problem}: give {tasks} lists of {tasks} numbers, in the order "
            "of the starts, as in [[gap[a][b] for b in tasks] for a in tasks]"
        )

    def gap(cell: Any, i: int, j: int) -> int:
        if type(cell) is not int:
            cell = cell.lo if isinstance(cell, Constant) else whole(cell, f"setups[{i}][{j}]")
        if cell < 0:
            raise ModelError(
                f"setups[{i}][{j}] is {spelt(cell)}, but tasks cannot overlap: write 0 for no gap"
            )
        return 0 if i == j else int(cell)

    rows = enumerate(for_each_task(setups, "setups", "row"))
    cells = ((i, for_each_task(row, f"setups[{i}]", "number")) for i, row in rows)
    return tuple(tuple([gap(cell, i, j) for j, cell in enumerate(row)]) for i, row in cells)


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
    (([0, 3], [2, 1], None, [[0, 1], [2, 0]]), True),
    (([2, 0], [2, 1], None, [[0, 1], [2, 0]]), False),
    (([0, 2], [2, 0], None, [[0, 1], [2, 0]]), True),
    (([0, 2], [2, 1], [True, False], [[0, 1], [0, 0]]), True),
    (([0, 1, 2], [1, 1, 1], [True, True, True], [[0, 0, 2], [0, 0, 0], [0, 0, 0]]), False),
)
def no_overlap(
    starts: Terms,
    durations: Terms,
    *,
    present: Conditions | None = None,
    setups: Iterable[Iterable[Whole]] | None = None,
) -> Condition:
    """The condition that no two tasks run at once. One may start at the moment when another ends.

    Args:
        starts: A term for each task.
        durations: A term for each task. One of duration 0 or less conflicts with nothing.
        present: A condition for each task. Where it is false, the task conflicts with nothing.
        setups: A square list of lists, or an array, of whole numbers that are at least 0. If task
            `j` comes after task `i`, it starts at least `setups[i][j]` after that ends, even with
            other tasks between them. That is the same as a setup before the next task only, if
            they obey the triangle inequality: `setups[i][k] <= setups[i][j] + setups[j][k]`.
            A task that conflicts with nothing needs no setup, and the diagonal has no effect.

    >>> from unriddle import Model, no_overlap, solve
    >>> model = Model()
    >>> starts = model.int_array("starts", 2, 0, 3)
    >>> model.add(no_overlap(starts, [3, 4]))
    >>> solve(model).solution[starts]
    [0, 3]
    >>> model = Model()
    >>> starts = model.int_array("starts", 2, 0, 5)
    >>> model.add(no_overlap(starts, [3, 4], setups=[[0, 9], [1, 0]]))
    >>> solve(model).solution[starts]
    [5, 0]
    """
    begins, lengths = as_terms(starts, "no_overlap"), as_terms(durations, "no_overlap")
    same_length("no_overlap", starts=begins, durations=lengths)
    presence = [] if present is None else [presence_of(present, "no_overlap", starts=begins)]
    if setups is not None and any(map(any, gaps := _setup_matrix(setups, len(begins)))):
        return NoOverlapWithSetups(begins, lengths, *presence, setups=gaps)
    return OptionalNoOverlap(begins, lengths, *presence) if presence else NoOverlap(begins, lengths)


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
    return OptionalCumulative(*operands, presence_of(present, "cumulative", starts=begins))
