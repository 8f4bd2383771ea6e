"""Reads the tasks and resources of a lowered model, however they were stated."""

from __future__ import annotations

from typing import Final, final

from ...constraints.scheduling import Cumulative, NoOverlap
from ...lowering.flat import Clause, Linear, Member, Native, variable_of
from .space import Space

_FEWEST_IN_A_CLIQUE: Final = 3


@final
class Task:
    """Its `start` is a variable. So are its `duration` and `demand`, or else they are -1.

    It is present if that literal is true, or is None.
    """

    def __init__(self, resource: Resource, start: int, duration: int, demand: int) -> None:
        self.resource, self.start, self.duration, self.demand = resource, start, duration, demand
        self.place = len(resource.tasks)
        self.present: int | None = None
        self.length = 0  # Its duration, if that is no variable.

    def least_duration(self, space: Space) -> int:
        return self.length if self.duration < 0 else int(space.lo(self.duration))

    def least_demand(self, space: Space) -> int:
        return 1 if self.demand < 0 else int(space.lo(self.demand))


@final
class Resource:
    """It is *unary* if it runs one task at a time. `native` is None if it was stated in pairs."""

    def __init__(self, native: Native | None, capacity: int) -> None:
        self.native, self.capacity = native, capacity
        self.tasks: list[Task] = []
        self.is_unary = True

    def add(self, start: int, duration: int, demand: int) -> Task:
        self.tasks.append(task := Task(self, start, duration, demand))
        return task

    def most(self, space: Space) -> int:
        return 1 if self.capacity < 0 else int(space.hi(self.capacity))


@final
class Operation:
    """Tasks that start together, in each of its *modes*: the literals that it chooses among."""

    def __init__(self) -> None:
        self.modes: dict[int | None, list[Task]] = {}
        self.tasks: list[Task] = []
        self.is_required = True


@final
class Schedule:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.resources: list[Resource] = []
        #: For each literal that means `x + gap <= y`, that (x, y, gap).
        self.orders: dict[int, tuple[int, int, int]] = {}
        #: The gap after x before y, where one must come first, unless one of some literals is true.
        self.gaps: dict[tuple[int, int], list[tuple[int, list[int]]]] = {}
        for each in space.flat.primitives:
            if isinstance(each, Native) and isinstance(each.node, (NoOverlap, Cumulative)):
                self._read_resource(each)
            elif isinstance(each, Linear) and each.literal is not None:
                self._read_order(each, each.literal)
        for each in space.flat.primitives if self.orders else []:
            if isinstance(each, Clause):
                self._read_disjunction(each.literals)
        self._find_cliques()
        self.operations = self._operations() if self.resources else []

    def _read_resource(self, native: Native) -> None:
        starts, durations, *rest = native.groups()
        demands = rest[0] if rest else [-1] * len(starts)
        resource = Resource(native, rest[1] if len(rest) > 1 else -1)
        least = []
        for start, duration, demand in zip(starts, durations, demands, strict=True):
            if demand < 0 or self.space.hi(demand) > 0:
                task = resource.add(start, duration, demand)
                task.present = self._presence(demand)
                has_switch = demand >= 0 and task.present is not None
                least.append(self.space.hi(demand) if has_switch else task.least_demand(self.space))
        resource.is_unary = 2 * min(least, default=0) > resource.most(self.space)
        self.resources += [resource] if resource.tasks else []

    def _presence(self, demand: int) -> int | None:
        """The literal without which the demand is 0, if the demand is a multiple of one."""
        if demand < 0 or self.space.is_fixed(demand):
            return None
        switch, scale, offset = self.space.definitions.origin(demand)
        if self.space.lo(switch) != 0 or self.space.hi(switch) != 1:
            return demand if self.space.hi(demand) == 1 else None
        return switch if offset == 0 else ~switch if offset + scale == 0 else None

    def _read_order(self, linear: Linear, literal: int) -> None:
        if linear.relation == "<=" and sorted(linear.weights[:3]) == [-1, 1]:
            first = linear.weights.index(1)
            x, y = linear.variables[first], linear.variables[1 - first]
            self.orders[literal] = x, y, -linear.bound
            self.orders[~literal] = y, x, 1 + linear.bound

    def _read_disjunction(self, literals: list[int]) -> None:
        orders = [self.orders[each] for each in literals if each in self.orders]
        if len(orders) == 2 and orders[0][:2] == orders[1][1::-1]:
            if orders[0][2] > 0 and orders[1][2] > 0:
                unless = [each for each in literals if each not in self.orders]
                for x, y, gap in orders:
                    self.gaps.setdefault((x, y), []).append((gap, unless))

    def gap(self, first: Task, second: Task) -> int:
        """The least time from one's start to the other's that is stated for the pair, or 0."""
        absences = [~task.present for task in (first, second) if task.present is not None]
        stated = self.gaps.get((first.start, second.start), [])
        return max([0] + [gap for gap, unless in stated if all([x in absences for x in unless])])

    def _find_cliques(self) -> None:
        """Starts that are kept apart a pair at a time, and share no resource yet, make one."""
        rivals: dict[int, dict[int, int]] = {}
        homes: dict[int, set[Resource]] = {}
        for resource in self.resources:
            for task in resource.tasks if resource.is_unary else []:
                homes.setdefault(task.start, set()).add(resource)
        for (x, y), stated in self.gaps.items():
            gaps = [gap for gap, unless in stated if not unless]
            if gaps and not (x in homes and y in homes and homes[x] & homes[y]):
                rivals.setdefault(x, {})[y] = max(gaps)
        for first, others in rivals.items():
            while others:
                clique = [first]
                for other in others:
                    self.space.spend(len(clique))
                    if all([other in rivals[member] for member in clique]):
                        clique.append(other)
                resource = Resource(None, -1)
                for x in clique:
                    gaps = [rivals[x].pop(y) for y in clique if y != x]
                    resource.add(x, -1, -1).length = min(gaps)
                self.resources += [resource] if len(clique) >= _FEWEST_IN_A_CLIQUE else []

    def _operations(self) -> list[Operation]:
        """Tasks with one start belong together. So do lone optional ones, if they are rivals."""
        space, by_start = self.space, dict[int, Operation]()
        for task in [task for resource in self.resources for task in resource.tasks]:
            start = space.definitions.origin(task.start)[0]
            by_start.setdefault(start, Operation()).modes.setdefault(task.present, []).append(task)
        groups = {x: ~at for at, group in enumerate(space.one_hot) for x in group}
        operations, by_choice = [], dict[int, Operation]()
        for operation in by_start.values():
            always = operation.modes.pop(None, []) if len(operation.modes) > 1 else []
            for tasks in operation.modes.values():
                tasks.extend(always)
            literal = next(iter(operation.modes))
            if literal is not None and len(operation.modes) == 1:
                switch = variable_of(literal)
                member = space.definitions.of.get(switch)
                choice = member.variable if isinstance(member, Member) else switch
                known = by_choice.setdefault(groups.get(switch, choice), operation)
                if literal not in known.modes:
                    known.modes.update(operation.modes)
                    continue
            operations.append(operation)
        for operation in operations:
            operation.tasks = list({x: None for tasks in operation.modes.values() for x in tasks})
            if None not in operation.modes:
                space.begin()
                absent = all([space.assume(~each) for each in operation.modes if each is not None])
                operation.is_required = not (absent and space.propagate())
        space.begin()
        return operations
