"""The rules for tasks that share a resource, and for rectangles."""

from __future__ import annotations

from typing import final

from .inequalities import Inequality, Multiples, Rule, inequality, is_excluded
from .state import State


def precedence(state: State, starts: list[int], sizes: list[int], i: int, j: int) -> Inequality:
    """Task i ends before task j starts."""
    return inequality(state, [starts[i], sizes[i], starts[j]], [1, 1, -1], 0)


def _must_overlap(
    state: State, starts: list[int], sizes: list[int], i: int, j: int, given: Multiples
) -> bool:
    """A task has a start of its own, so that tells whether i and j are the same one."""
    if starts[i] == starts[j] or not (state.is_true(sizes[i]) and state.is_true(sizes[j])):
        return False
    orders = [precedence(state, starts, sizes, i, j), precedence(state, starts, sizes, j, i)]
    return all(is_excluded(state, order, given) for order in orders)


@final
class Cumulative(Rule):
    """No demand is negative. With inequalities given, the hints are two tasks that cannot overlap.

    Otherwise they are the start and the end of a window, at some moment of which the load is too
    great: that of the tasks that run throughout it, and of one more that must meet it.
    """

    def __init__(
        self, starts: list[int], durations: list[int], demands: list[int], capacity: int
    ) -> None:
        self.starts, self.durations, self.demands = starts, durations, demands
        self.capacity = capacity

    def is_violated(self, state: State, hints: list[int], given: Multiples) -> bool:
        lo, most = state.lo, int(state.hi(self.capacity))
        first, second = hints
        if given:
            together = int(lo[self.demands[first]]) + int(lo[self.demands[second]])
            return together > most and _must_overlap(
                state, self.starts, self.durations, first, second, given
            )
        throughout, one_more = 0, 0
        for task, start in enumerate(self.starts):
            length, demand = int(lo[self.durations[task]]), int(lo[self.demands[task]])
            latest_start, earliest_end = int(state.hi(start)), int(lo[start]) + length
            if latest_start <= first and second <= earliest_end:
                throughout += demand
            elif length > 0 and latest_start < second and first < earliest_end:
                one_more = max(one_more, demand)
        return first < second and throughout + one_more > most


@final
class Rectangles(Rule):
    """The two in the hints do not overlap along both axes."""

    def __init__(self, xs: list[int], ys: list[int], widths: list[int], heights: list[int]) -> None:
        self.axes = [(xs, widths), (ys, heights)]

    def is_violated(self, state: State, hints: list[int], given: Multiples) -> bool:
        i, j = hints
        return all(_must_overlap(state, starts, sizes, i, j, given) for starts, sizes in self.axes)


@final
class Disjunctive(Rule):
    """Tasks that run one at a time: those confined to a window must fit in it.

    If `precedes[i][j]` is true, task i ends before task j starts. Of two tasks that are present,
    one of those two Booleans is true.
    """

    def __init__(
        self, starts: list[int], durations: list[int], present: list[int], precedes: list[list[int]]
    ) -> None:
        self.starts, self.durations, self.present = starts, durations, present
        self.precedes = precedes

    def is_violated(self, state: State, hints: list[int], given: Multiples) -> bool:
        tasks = [task for task, present in enumerate(self.present) if state.is_true(present)]
        windows = sorted([self._window(state, task) for task in tasks], reverse=True)
        for _, end, _ in windows:
            total = 0
            for release, deadline, length in windows:
                if deadline <= end and length > 0:
                    total += length
                    if release + total > end:
                        return True
        return False

    def _window(self, state: State, task: int) -> tuple[int, int, int]:
        """Its earliest start and latest end, at its least duration; and that duration."""
        state.spend(len(self.starts))
        lo, length = state.lo, int(state.lo[self.durations[task]])
        release, deadline = int(lo[self.starts[task]]), int(state.hi(self.starts[task])) + length
        for other, start in enumerate(self.starts):
            if self._is_before(state, task, other):
                deadline = min(deadline, int(state.hi(start)))
            if self._is_before(state, other, task):
                release = max(release, int(lo[start]) + int(lo[self.durations[other]]))
        return release, deadline, length

    def _is_before(self, state: State, i: int, j: int) -> bool:
        if i == j or state.is_true(self.precedes[i][j]):
            return i != j
        both = state.is_true(self.present[i]) and state.is_true(self.present[j])
        return both and state.is_false(self.precedes[j][i])
