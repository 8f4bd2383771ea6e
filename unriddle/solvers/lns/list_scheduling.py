"""A first schedule: each operation in turn goes where it would end soonest."""

from __future__ import annotations

from bisect import bisect_right
from typing import Final, final

from .methods import Method
from .repairs import Repairs
from .tasks import Operation, Resource, Schedule, Task

_NEVER: Final = 1 << 61
_MOST_TRIES: Final = 5
_MOST_DELAYS: Final = 20


@final
class _Profile:
    """The load of a resource is `loads[i]` from `times[i]` to the next."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.times, self.loads = [-_NEVER, _NEVER], [0]

    def earliest(self, start: int, duration: int, demand: int) -> int:
        times, loads = self.times, self.loads
        at = bisect_right(times, start) - 1 if duration and demand else len(loads)
        while at < len(loads) and times[at] < start + duration:
            if loads[at] + demand > self.capacity:
                start = times[at + 1]
            at += 1
        return start

    def add(self, start: int, duration: int, demand: int) -> None:
        for at in range(self._split(start), self._split(start + duration)):
            self.loads[at] += demand

    def _split(self, time: int) -> int:
        at = bisect_right(self.times, time)
        if self.times[at - 1] == time:
            return at - 1
        self.times.insert(at, time)
        self.loads.insert(at, self.loads[at - 1])
        return at


@final
class ListScheduling(Method):
    """The most urgent goes first: that with the least latest start.

    Propagation sees to every constraint but the resources, and tells what each mode would mean.
    """

    def __init__(self, repairs: Repairs, schedule: Schedule) -> None:
        super().__init__(repairs, "list scheduling")
        self.operations, self.resources = schedule.operations.copy(), schedule.resources
        self.profiles: dict[Resource, _Profile] = {}
        self.promise = 100.0
        self.tries = 0

    def is_ready(self) -> bool:
        return self.tries < (1 if self.repairs.values else _MOST_TRIES)

    def run(self) -> None:
        space, operations = self.space, self.operations
        if not self.tries:
            operations.sort(key=self._urgency)
        elif self.tries == 1:  # Bounds may hide precedences, which are mostly declared in order.
            operations.sort(key=lambda each: space.definitions.origin(each.tasks[0].start)[0])
        self.tries += 1
        space.begin()
        self.profiles = {each: _Profile(each.most(space)) for each in self.resources}
        given: dict[int, int] = {}
        for place, operation in enumerate(operations):
            if not self._place(operation, given):
                operations.insert(0, operations.pop(place))  # It has its pick next time.
                break
        else:
            self.repairs.complete(given)
        self.repairs.guess.update(given)

    def _urgency(self, operation: Operation) -> tuple[int, int]:
        """Those that cannot move go first. Where each mode has its own start, the latest counts."""
        space, spans = self.space, []
        is_shared = len({task.start for task in operation.tasks}) == 1
        for literal, tasks in operation.modes.items():
            space.begin()
            if is_shared or (space.assume(literal) and space.propagate()):
                start = tasks[0].start
                spans.append((0 if space.is_fixed(start) else 1, int(space.hi(start))))
        return max(spans, default=(0, 0))

    def _place(self, operation: Operation, given: dict[int, int]) -> bool:
        space, ends = self.space, []
        modes = list(operation.modes.items())
        for place, (literal, tasks) in enumerate(modes if len(modes) > 1 else []):
            level = space.mark()
            if self._choose(literal, tasks):
                duration = max([task.least_duration(space) for task in tasks])
                # A slow mode is paid for twice, since it keeps others waiting.
                start = int(space.lo(tasks[0].start)) + self._delay(tasks)
                ends.append((start + 2 * duration, place))
            space.store.backtrack(level)
        for _, place in sorted(ends) if len(modes) > 1 else [(0, 0)]:
            literal, tasks = modes[place]
            level = space.mark()
            if self._choose(literal, tasks) and self._start(tasks):
                self._note(literal, tasks, given)
                return True
            space.store.backtrack(level)
        absent = all([each is not None and space.assume(~each) for each in operation.modes])
        return absent and space.propagate()

    def _choose(self, literal: int | None, tasks: list[Task]) -> bool:
        """Each duration and demand that is still open takes its least value."""
        space = self.space
        space.spend(20 * len(tasks))
        if not (space.assume(literal) and space.settle()):
            return False
        for variable in [each for task in tasks for each in (task.duration, task.demand)]:
            if variable >= 0 and not space.is_fixed(variable):
                if not (space.fix(variable, space.lo(variable)) and space.settle()):
                    return False
        return True

    def _delay(self, tasks: list[Task]) -> int:
        """How much later than their earliest they must start, to fit on all their resources."""
        space, delay, before = self.space, 0, -1
        while before < delay < _NEVER >> 1:
            before = delay
            for task in tasks:
                start, profile = int(space.lo(task.start)), self.profiles[task.resource]
                needs = task.least_duration(space), task.least_demand(space)
                delay = profile.earliest(start + delay, *needs) - start
        return delay

    def _start(self, tasks: list[Task]) -> bool:
        space, start = self.space, tasks[0].start
        for _ in range(_MOST_DELAYS):
            time = space.lo(start) + self._delay(tasks)
            if not (space.narrow(start, time, space.hi(start)) and space.propagate()):
                return False
            if space.lo(start) == time:
                level = space.mark()
                if space.fix(start, time) and space.propagate():
                    return True
                space.store.backtrack(level)
                later = time + max(tasks[0].least_duration(space) >> 1, 1)
                if not (space.narrow(start, later, space.hi(start)) and space.propagate()):
                    return False
        return False

    def _note(self, literal: int | None, tasks: list[Task], given: dict[int, int]) -> None:
        space = self.space
        if literal is not None:
            given[literal if literal >= 0 else ~literal] = int(literal >= 0)
        for task in tasks:
            needs = task.least_duration(space), task.least_demand(space)
            self.profiles[task.resource].add(int(space.lo(task.start)), *needs)
            for variable in task.start, task.duration, task.demand:
                if variable >= 0 and space.is_fixed(variable):
                    given[variable] = space.lo(variable)
