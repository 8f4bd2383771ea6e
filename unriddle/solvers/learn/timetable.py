"""Cumulative, by time-tabling. See Schutt and others, "Explaining the cumulative propagator"."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from .network import Network
from .sorting import sort_by
from .store import MODERATE, Propagator, Store


@final
class _Task:
    """Its views; its least duration and demand; and the part that it surely occupies."""

    def __init__(self, start: i64, duration: i64, demand: i64) -> None:
        self.start = start
        self.duration = duration
        self.demand = demand
        self.length: i64 = 0
        self.height: i64 = 0
        self.begin: i64 = 0
        self.end: i64 = 0


@final
class Timetable(Propagator):
    """The *profile* adds up the sure parts. A task cannot run where it would not fit on top."""

    def __init__(self, tasks: list[_Task], capacity: i64) -> None:
        super().__init__(MODERATE)
        self.tasks = vec[_Task](tasks)
        self.capacity = capacity
        # Change 2i is where task i's sure part begins, and 2i + 1 is where it ends.
        self.changes = vec[i64](range(2 * len(tasks)))
        self.moments = vec[i64]([0] * (2 * len(tasks)))
        # Segment i of the profile runs from `edges[i]` to the next edge.
        self.edges = vec[i64]([0] * (2 * len(tasks) + 1))
        self.loads = vec[i64]([0] * (2 * len(tasks) + 1))
        self.segments: i64 = 0

    def propagate(self, store: Store) -> bool:
        store.work += 2 * len(self.tasks)
        if not self._read_tasks(store):
            return False
        peak = self._build_profile()
        if peak < 0:
            return True
        load, most = self.loads[peak], store.hi(self.capacity)
        if load > store.lo[self.capacity]:
            start, load = store.top, min(load, most + 1)
            middle = self.edges[peak] + ((self.edges[peak + 1] - self.edges[peak]) >> 1)
            self._because_loaded(store, middle, middle + 1, load, None)
            if not store.conclude(self.capacity, load, self, start):
                return False
        for task in self.tasks:
            store.spend_within(self, 0)
            if task.length and load + store.hi(task.demand) > most:
                if task.height and not store.is_fixed(task.start):
                    if not (self._delay(store, task, most) and self._advance(store, task, most)):
                        return False
                if task.begin < task.end and not store.is_fixed(task.demand):
                    if not self._limit_demand(store, task, most):
                        return False
        return True

    def _read_tasks(self, store: Store) -> bool:
        for place in range(len(self.tasks)):
            task = self.tasks[place]
            task.length, task.height = store.lo[task.duration], store.lo[task.demand]
            task.begin, task.end = store.hi(task.start), store.lo[task.start] + task.length
            self.moments[2 * place], self.moments[2 * place + 1] = task.begin, task.end
            if task.length and task.height > store.lo[self.capacity]:
                start = store.top
                store.hint(store.declared[task.start])
                store.hint(2 - store.declared[task.start ^ 1])
                store.because(task.duration, 1)
                store.because(task.demand, task.height)
                if not store.conclude(self.capacity, task.height, self, start):
                    return False
        return True

    def _build_profile(self) -> i64:
        """Returns its highest segment, or -1 if it has none."""
        sort_by(self.changes, self.moments)
        edges, loads = self.edges, self.loads
        last: i64 = -1
        load: i64 = 0
        for change in self.changes:
            task = self.tasks[change >> 1]
            if task.begin < task.end and task.height:
                if last < 0 or edges[last] != self.moments[change]:
                    last += 1
                load += -task.height if change & 1 else task.height
                edges[last], loads[last] = self.moments[change], load
        self.segments = max(last, 0)
        peak: i64 = -1
        for segment in range(self.segments):
            if peak < 0 or loads[segment] > loads[peak]:
                peak = segment
        return peak

    def _delay(self, store: Store, task: _Task, most: i64) -> bool:
        edges, length = self.edges, task.length
        for segment in range(self._segment_at(store.lo[task.start]), self.segments):
            begin, end = edges[segment], edges[segment + 1]
            if begin >= store.lo[task.start] + length:
                break
            if self.loads[segment] + task.height > most and not task.begin <= begin < task.end:
                while (earliest := store.lo[task.start]) < end:
                    # A reason about one moment is the most general, but a long way takes too many.
                    moment = min(end, earliest + length) - 1
                    until = end if (end - moment) >> 2 > length else moment + 1
                    start = self._because_blocked(store, task, moment, until, most)
                    store.because(task.start, moment + 1 - length)
                    if not store.conclude(task.start, until, self, start):
                        return False
        return True

    def _advance(self, store: Store, task: _Task, most: i64) -> bool:
        edges, length = self.edges, task.length
        last = min(self._segment_at(store.hi(task.start) + length - 1), self.segments - 1)
        for segment in range(last, -1, -1):
            begin, end = edges[segment], edges[segment + 1]
            if end <= store.hi(task.start):
                break
            if self.loads[segment] + task.height > most and not task.begin <= begin < task.end:
                while (latest := store.hi(task.start)) + length > begin:
                    moment = max(begin, latest)
                    since = begin if (moment - begin) >> 2 > length else moment
                    start = self._because_blocked(store, task, since, moment + 1, most)
                    store.because_at_most(task.start, moment)
                    if not store.conclude(task.start ^ 1, 1 - since + length, self, start):
                        return False
        return True

    def _limit_demand(self, store: Store, task: _Task, most: i64) -> bool:
        for segment in range(self._segment_at(task.begin), self.segments):
            moment = max(self.edges[segment], task.begin)
            if moment >= task.end:
                break
            others = self.loads[segment] - task.height
            if moment < self.edges[segment + 1] and store.hi(task.demand) > most - others:
                start = store.top
                self._because_loaded(store, moment, moment + 1, others, task)
                self._because_running(store, task, moment, moment + 1)
                store.because_at_most(self.capacity, most)
                if not store.conclude(task.demand ^ 1, 1 - most + others, self, start):
                    return False
        return True

    def _segment_at(self, moment: i64) -> i64:
        """The last segment that begins by then, or else the first."""
        first: i64 = 0
        last = self.segments - 1
        while first < last:
            middle = (first + last + 1) >> 1
            if self.edges[middle] <= moment:
                first = middle
            else:
                last = middle - 1
        return first

    def _because_blocked(self, store: Store, task: _Task, begin: i64, end: i64, most: i64) -> i64:
        start = store.top
        self._because_loaded(store, begin, end, most + 1 - task.height, task)
        store.because_at_most(self.capacity, most)
        store.because(task.duration, task.length)
        store.because(task.demand, task.height)
        return start

    def _because_loaded(
        self, store: Store, begin: i64, end: i64, load: i64, besides: _Task | None
    ) -> None:
        """List other tasks that need at least this much, from `begin` until `end`."""
        store.hint(begin)
        store.hint(end)
        store.work += 1
        if store.level == 0:  # A reason leaves out what holds at the root.
            return
        store.work += len(self.tasks) >> 2
        for task in self.tasks:  # The largest come first, so that few are needed.
            if load > 0 and task.begin <= begin and end <= task.end and task.height:
                if task is not besides:
                    self._because_running(store, task, begin, end)
                    store.because(task.demand, min(task.height, load))
                    load -= task.height

    def _because_running(self, store: Store, task: _Task, begin: i64, end: i64) -> None:
        store.because_at_most(task.start, begin)
        store.because(task.start, end - task.length)
        if task.length > store.root[task.duration]:
            store.because(task.duration, task.length)


def post_timetable(
    network: Network, starts: list[int], durations: list[int], demands: list[int], capacity: int
) -> None:
    """All are views, and only the starts can be negative."""
    store = network.store
    order = sorted([(-int(store.hi(demand)), place) for place, demand in enumerate(demands)])
    tasks = [_Task(starts[place], durations[place], demands[place]) for _, place in order]
    mirrors = [view ^ 1 for view in starts]
    network.add(Timetable(tasks, capacity), [*starts, *mirrors, *durations, *demands, capacity ^ 1])
