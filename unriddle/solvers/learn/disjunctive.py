"""Reasons about sets of tasks that run one at a time, where pairs alone see too little."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from ...lowering.views import FALSE, mirrored
from .network import Network
from .redundant import Redundant
from .sorting import sort_by
from .store import HUGE, Store


@final
class Tasks:
    """Views, for tasks that run one at a time."""

    def __init__(self, starts: list[int], durations: list[int], present: list[int]) -> None:
        self.starts, self.durations, self.present = starts, durations, present
        #: `before[i][j]` is true exactly when both are present, and task j precedes task i.
        self.before = [[int(FALSE)] * len(starts) for _ in starts]
        #: For two tasks, the proof's inequality for their order, and its clause that they have one.
        self.steps: dict[tuple[int, int], tuple[int, int]] = {}

    def precedence(self, i: int, j: int) -> list[int]:
        """Views that add up to at most 1 if task i ends before task j starts."""
        return [self.starts[i], self.durations[i], self.starts[j] ^ 1]


@final
class Disjunctive(Redundant):
    """Edge finding orders tasks, and each then waits for all of those that precede it.

    Each task is taken at its least duration. On mirrors, it works backwards in time. One
    that may be absent is never due, and is ruled out if it would overload those that are.
    """

    def __init__(self, tasks: Tasks, before: list[list[int]], backwards: bool) -> None:
        super().__init__()
        starts = mirrored(tasks.starts) if backwards else tasks.starts
        self.starts = vec[i64](starts)
        self.durations = vec[i64](tasks.durations)
        #: `before[i][j]` is true if j precedes i.
        self.before = vec[vec[i64]]([vec[i64](row) for row in before])
        self.present = vec[i64](tasks.present)
        self.backwards = backwards
        self.length = vec[i64](starts)
        self.release = vec[i64](starts)  # Its earliest start.
        self.deadline = vec[i64](starts)  # Its latest end.
        self.order = vec[i64](range(len(starts)))  # By release.

    def filter(self, store: Store) -> bool:
        count, lo = len(self.starts), store.lo
        store.work += count * count >> 2
        for task in range(count):
            self.length[task] = lo[self.durations[task]]
            view, shift = self.starts[task], self._shift(task)
            self.release[task] = lo[view] - shift
            self.deadline[task] = self._latest_end(store, task) if lo[self.present[task]] else HUGE
        sort_by(self.order, self.release)
        for task in range(count):
            if lo[self.present[task]]:
                if not (self._find_edges(store, self.deadline[task]) and self._delay(store, task)):
                    return False
        return True

    def _latest_end(self, store: Store, task: i64) -> i64:
        return store.hi(self.starts[task]) - self._shift(task) + self.length[task]

    def _shift(self, task: i64) -> i64:
        """Backwards, a task starts at the mirror of its end."""
        return self.length[task] if self.backwards else 0

    def _find_edges(self, store: Store, until: i64) -> bool:
        """A task that does not fit among those that must end by `until` comes after them."""
        order, release, deadline, length = self.order, self.release, self.deadline, self.length
        total: i64 = 0
        finish: i64 = -HUGE
        for rank in range(len(order) - 1, -1, -1):
            task = order[rank]
            if deadline[task] <= until:
                total += length[task]
                finish = max(finish, release[task] + total)
                if finish > until:
                    start = self._because_due(store, rank, until, finish - 1)
                    return store.conclude(FALSE, 1, self, start)
        first: i64 = 0
        reach: i64 = -HUGE
        for rank in range(len(order)):
            task = order[rank]
            if release[task] >= finish:
                break
            if release[task] + total > reach:
                first, reach = rank, release[task] + total
            if deadline[task] <= until:
                total -= length[task]
            elif reach + length[task] > until:
                if not self._follow(store, task, first, until, reach + length[task] - 1):
                    return False
        return True

    def _follow(self, store: Store, task: i64, first: i64, until: i64, end: i64) -> bool:
        start: i64 = -1
        if store.lo[self.present[task]] < 1:
            return self._exclude(store, task, first, until, end)
        for rank in range(first, len(self.order)):
            literal = self.before[task][self.order[rank]]
            if self.deadline[self.order[rank]] <= until and store.lo[literal] < 1:
                if start < 0:
                    start = self._because_due(store, first, until, end)
                    self._because_after(store, task, self.release[self.order[first]])
                if not store.conclude(literal, 1, self, start):
                    return False
        return True

    def _exclude(self, store: Store, task: i64, first: i64, until: i64, end: i64) -> bool:
        if store.hi(self.present[task]) < 1 or self._latest_end(store, task) > end:
            return True
        start = self._because_due(store, first, until, end)
        store.because(self.starts[task], self.release[self.order[first]] + self._shift(task))
        store.because(self.durations[task], self.length[task])
        store.because_at_most(self.starts[task], end - self.length[task] + self._shift(task))
        return store.conclude(self.present[task] ^ 1, 1, self, start)

    def _delay(self, store: Store, task: i64) -> bool:
        before, order, lo = self.before[task], self.order, store.lo
        best = self.release[task]
        first: i64 = -1
        total: i64 = 0
        for rank in range(len(order) - 1, -1, -1):
            other = order[rank]
            if lo[before[other]] > 0:
                total += self.length[other]
                if self.release[other] + total > best:
                    best, first = self.release[other] + total, rank
        if first < 0:
            return True
        start, since = store.top, self.release[order[first]]
        for rank in range(first, len(order)):
            other = order[rank]
            if lo[before[other]] > 0:
                store.because(before[other], 1)
                self._because_after(store, other, since)
        if self.backwards:
            store.because(self.durations[task], self.length[task])
        return store.conclude(self.starts[task], best + self._shift(task), self, start)

    def _because_due(self, store: Store, first: i64, until: i64, end: i64) -> i64:
        """The tasks from this rank on that are due by `until` lie from its release to `end`."""
        start = store.top
        for rank in range(first, len(self.order)):
            task = self.order[rank]
            if self.deadline[task] <= until:
                self._because_after(store, task, self.release[self.order[first]])
                latest = end - self.length[task] + self._shift(task)
                store.because_at_most(self.starts[task], latest)
        return start

    def _because_after(self, store: Store, task: i64, moment: i64) -> None:
        store.because(self.starts[task], moment + self._shift(task))
        store.because(self.durations[task], self.length[task])
        store.because(self.present[task], 1)


def post_disjunctive(network: Network, tasks: Tasks) -> None:
    starts, durations, present, before = tasks.starts, tasks.durations, tasks.present, tasks.before
    after = [[row[task] for row in before] for task in range(len(starts))]
    orders = [literal for row in before for literal in row]
    watched = [*starts, *mirrored(starts), *durations, *present, *orders]
    if network.proof is not None:
        groups = [starts, durations, present, [literal for row in after for literal in row]]
        cited = [step for pair in sorted(tasks.steps) for step in tasks.steps[pair]]
        network.citing = -network.proof.log.disjunctive(groups, cited)
    network.add(Disjunctive(tasks, before, False), watched)
    network.add(Disjunctive(tasks, after, True), watched)
    network.citing = 0
