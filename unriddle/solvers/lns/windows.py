"""Neighbourhoods of a schedule: some operations are freed, and the others keep their order.

They keep their order and not their times, so that a gain in one place reaches the end. See Godard,
Laborie and Nuijten, "Randomized large neighborhood search for cumulative scheduling".
"""

from __future__ import annotations

from typing import Final, final

from ...constraints.scheduling import Cumulative, NoOverlap, OptionalNoOverlap
from ...core.domain import Domain
from ...lowering.flat import Linear, kind, variable_of
from ...lowering.forms import Form, of_literal
from .methods import Method, Neighbourhood
from .repairs import Repairs
from .subproblems import Subproblem
from .tasks import Operation, Resource, Schedule, Task

_FEW_VALUES: Final = 50
_SMALL_CONSTRAINT: Final = 30


class _Window(Neighbourhood):
    """All the operations that start in a window of time. Those that end before it stay put.

    The freed ones must end before a *barrier*, which the far later ones must follow. So a
    resource's constraint need hold only the few tasks in between.
    """

    def __init__(self, repairs: Repairs, name: str, schedule: Schedule, roots: list[int]) -> None:
        super().__init__(repairs, name, len(schedule.operations))
        self.schedule, self.promise = schedule, 4.0
        times = {self._origin(task.start) for each in schedule.operations for task in each.tasks}
        domains = self.space.flat.domains
        self.times = times
        self.others = [x for x in roots if x not in times and domains[x].size <= _FEW_VALUES]

    def chosen(self, by_start: list[Operation], size: int) -> list[Operation]:
        return self._window(by_start, size)

    def _window(self, by_start: list[Operation], size: int) -> list[Operation]:
        first = self.repairs.random.randint(-(size // 2), len(by_start) - size + size // 2)
        first = max(min(first, len(by_start) - size), 0)
        return by_start[first : first + size]

    def _origin(self, variable: int) -> int:
        return self.space.definitions.origin(variable)[0]

    def _running(self, operation: Operation) -> list[Task]:
        return [task for task in operation.tasks if self.repairs.holds(task.present)]

    def _span(self, task: Task) -> tuple[int, int]:
        values = self.repairs.values
        duration = task.length if task.duration < 0 else values[task.duration]
        return values[task.start], values[task.start] + duration

    def restrict(self, part: Subproblem, size: int) -> list[int]:
        space, values, operations = self.space, self.repairs.values, self.schedule.operations
        running = {each: self._running(each) for each in operations}
        present = [each for each in operations if running[each]]
        present.sort(key=lambda each: values[running[each][0].start])
        free = self.chosen(present, min(size, len(present)))
        spans = [self._span(task) for each in free for task in running[each]] or [(0, 0)]
        margin = sum([end - start for start, end in spans]) // len(spans)
        opens, closes = min(spans)[0] - margin, max([end for _, end in spans]) + margin
        absent = [at for at, each in enumerate(operations) if not running[each]]
        free += [operations[at] for at in self.repairs.shuffled(absent, 1 + size // 4)]
        freed = {task for each in free for task in each.tasks}
        for operation in operations:
            tasks = operation.tasks
            space.spend(10 + 3 * len(tasks))
            if tasks[0] not in freed:
                self._keep(tasks, running[operation], opens)
        hinted = self._fix_the_unrelated(free)
        space.settle()
        barrier = part.fresh(Domain.between(opens, max(closes, 2 * closes - opens)))
        for resource in self.schedule.resources:
            self._post(part, resource, freed, opens, closes, barrier)
        return hinted

    def _keep(self, tasks: list[Task], running: list[Task], opens: int) -> None:
        space, values = self.space, self.repairs.values
        for task in tasks:
            if task.demand >= 0:
                space.fix(task.demand, values[task.demand])
        for task in running:
            if task.duration >= 0:
                space.fix(task.duration, values[task.duration])
            if self._span(task)[0] < opens:
                space.fix(task.start, values[task.start])
            else:
                space.narrow(task.start, opens, space.hi(task.start))

    def _fix_the_unrelated(self, free: list[Operation]) -> list[int]:
        """Other choices, and orders of pairs, are kept unless they bear on a freed operation."""
        space, values = self.space, self.repairs.values
        tasks = [task for operation in free for task in operation.tasks]
        moving = {self._origin(task.start) for task in tasks}
        modes = [variable_of(task.present) for task in tasks if task.present is not None]
        near = moving | {x for task in tasks for x in (task.duration, task.demand) if x >= 0}
        frontier = sorted(near)
        for _ in range(3 if self.others else 0):
            places = {place for variable in frontier for place in space.uses[variable]}
            space.spend(4 * len(places))
            groups = [space.flat.primitives[place].mentions() for place in places]
            reached = {x for group in groups if len(group) <= _SMALL_CONSTRAINT for x in group}
            frontier = [x for x in reached - near if x not in self.times]
            near.update(frontier)
        for variable in self.others:
            if variable not in near:
                space.fix(variable, values[variable])
        space.spend(len(self.others) + 2 * len(self.schedule.orders))
        for literal, (x, y, _) in self.schedule.orders.items():
            if literal >= 0 and x in self.times and y in self.times:
                if x not in moving and y not in moving:
                    space.fix(literal, values[literal])
        return modes + [variable for variable in self.others if variable in near]

    def _post(
        self,
        part: Subproblem,
        resource: Resource,
        freed: set[Task],
        opens: int,
        closes: int,
        barrier: int,
    ) -> None:
        """In place of its constraint: one on the tasks in the window, and precedences."""
        space, values, native = self.space, self.repairs.values, resource.native
        if native is None:
            return
        kept, inside = [], []
        for task in resource.tasks:
            start, end = self._span(task)
            if task in freed:
                if space.truth(task.present) is not False:
                    inside.append(task)
            elif end > max(start, opens) and (task.demand < 0 or values[task.demand]):
                kept.append(task)
        kept.sort(key=self._span)
        space.spend(3 * len(resource.tasks) + 10 * len(kept))
        capacity = 1 if resource.capacity < 0 else values[resource.capacity]
        firsts = self._chain(part, kept, capacity, closes)
        if resource.capacity >= 0 and not space.is_fixed(resource.capacity):
            return
        part.replaced.add(native)
        if not inside:
            return
        for task in inside:
            self._require(part, Form({part.number(task.start): -1}, opens), task)
            self._require(part, self._end(part, task).minus(Form({barrier: 1})), task)
        for task in firsts:
            self._require(part, Form({barrier: 1, part.number(task.start): -1}), None)
        inside += [task for task in kept if values[task.start] < closes]
        columns = [[x.start for x in inside], [x.duration for x in inside]]
        columns += [[x.demand for x in inside]] if kind(native) is not NoOverlap else []
        if len(inside) > 1 or resource.capacity >= 0:
            shape = Cumulative if resource.capacity >= 0 else kind(native)
            if shape is OptionalNoOverlap and all([space.lo(x.demand) for x in inside]):
                shape, columns = NoOverlap, columns[:2]
            part.post_native(shape, columns, resource.capacity)

    def _chain(self, part: Subproblem, tasks: list[Task], capacity: int, closes: int) -> list[Task]:
        """Each task takes its units from tasks that have ended, and must then follow those.

        Returns those after the window that follow no other such task.
        """
        values, firsts = self.repairs.values, []
        holders: list[tuple[int, int, Task | None]] = [(-(1 << 62), capacity, None)]
        for task in tasks:
            start, end = self._span(task)
            needed = demand = 1 if task.demand < 0 else values[task.demand]
            is_first = start >= closes
            while needed:
                self.space.spend(1 + (len(holders) >> 1))
                ended = [at for at, each in enumerate(holders) if each[0] <= start]
                at = ended[self.repairs.random.randrange(len(ended))]
                time, units, holder = holders.pop(at)
                holders += [(time, units - needed, holder)] if units > needed else []
                needed -= min(units, needed)
                if holder is not None:
                    is_first = is_first and values[holder.start] < closes
                    gap = self._end(part, holder).minus(Form({part.number(task.start): 1}))
                    self._require(part, gap, None)
            holders.append((end, demand, task))
            firsts += [task] if is_first else []
        return firsts

    def _end(self, part: Subproblem, task: Task) -> Form:
        end = Form({part.number(task.start): 1})
        if self.space.is_fixed(task.duration):
            end.constant = self.space.lo(task.duration)
        else:
            end.add_term(1, part.number(task.duration))
        return end

    def _require(self, part: Subproblem, form: Form, if_present: Task | None) -> None:
        """`form <= 0`."""
        domains = part.flat.domains
        most = form.constant
        for variable, weight in form.weights.items():
            most += weight * (domains[variable].hi if weight > 0 else domains[variable].lo)
        self.space.spend(10)
        if most > 0:
            if if_present is not None and (literal := if_present.present) is not None:
                form.add(-most, of_literal(~part.literal(literal)))
            weights = {variable: weight for variable, weight in form.weights.items() if weight}
            linear = Linear(list(weights), list(weights.values()), "<=", -form.constant)
            part.flat.primitives.append(linear)


@final
class _Scattered(_Window):
    """Some of the operations in a wider window."""

    def chosen(self, by_start: list[Operation], size: int) -> list[Operation]:
        window = self._window(by_start, size << self.repairs.random.randint(1, 3))
        return [window[at] for at in self.repairs.shuffled(list(range(len(window))), size)]


@final
class _OnResources(_Window):
    """Those in a wider window that use a few of the resources."""

    def chosen(self, by_start: list[Operation], size: int) -> list[Operation]:
        window = self._window(by_start, size << self.repairs.random.randint(1, 4))
        users: dict[Resource, list[Operation]] = {}
        for operation in window:
            for task in self._running(operation):
                users.setdefault(task.resource, []).append(operation)
        groups = list(users.values())
        order = self.repairs.shuffled(list(range(len(groups))), len(groups))
        return list(dict.fromkeys([operation for at in order for operation in groups[at]]))[:size]


@final
class _Jobs(_Window):
    """Those that were declared in a row, as the steps of a job usually are."""

    def chosen(self, by_start: list[Operation], size: int) -> list[Operation]:
        declared = sorted(by_start, key=lambda each: self._origin(each.tasks[0].start))
        one, other = self._window(declared, size // 2), self._window(declared, size // 2)
        return list(dict.fromkeys(one + other))


def windows(repairs: Repairs, schedule: Schedule, roots: list[int]) -> list[Method]:
    return [
        _Window(repairs, "window", schedule, roots),
        _Scattered(repairs, "scattered", schedule, roots),
        _OnResources(repairs, "resources", schedule, roots),
        _Jobs(repairs, "jobs", schedule, roots),
    ]
