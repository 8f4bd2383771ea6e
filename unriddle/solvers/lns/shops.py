"""Reads a schedule as a *shop*: operations on machines, with precedences, and goals."""

from __future__ import annotations

from typing import Final, final

from ...lowering.flat import Extreme, Linear, variable_of
from .repairs import Repairs
from .space import Space
from .tasks import Schedule, Task

#: Earlier than any time.
LONG_AGO: Final = -(1 << 60)
_LATEST_TIME: Final = 1 << 36
_STEPS_FROM_A_START: Final = 500


@final
class Mode:
    """A machine on which an operation can run. The gap to another is at `row + other.column`."""

    def __init__(self, task: Task, literal: int | None, machine: int, duration: int) -> None:
        self.task, self.literal, self.machine, self.duration = task, literal, machine, duration
        self.row = self.column = 0


@final
class Goal:
    """A term of the cost, such as the makespan or a job's lateness, which late ends push up."""

    def __init__(self, variable: int, weight: int, least: int, most: int) -> None:
        self.variable, self.weight, self.least = variable, weight, least
        self.importance = weight * (most - least)
        #: For some operations, the least time from their end to its value.
        self.deliveries: dict[int, int] = {}


@final
class Shop:
    """It is read from a solution: once the modes are fixed, precedences are plain differences.

    So it does not matter how the model states them. Whatever else it states is missed, and so a
    schedule of the shop is only a proposal.
    """

    def __init__(self) -> None:
        self.machines = 0
        #: For each operation, its modes. The first is that of the solution.
        self.modes: list[list[Mode]] = []
        self.releases: list[int] = []
        self.latest_starts: list[int] = []
        #: Each (operation, successor, least time from the end of one to the start of the other).
        self.arcs: list[tuple[int, int, int]] = []
        self.setups = [0]
        self.goals: list[Goal] = []


def read_shop(schedule: Schedule, repairs: Repairs) -> Shop | None:
    space, shop = schedule.space, Shop()
    machines = {each: at for at, each in enumerate([x for x in schedule.resources if x.is_unary])}
    shop.machines = len(machines)
    for operation in schedule.operations:
        modes = []
        for literal, tasks in operation.modes.items():
            on_machines = [task for task in tasks if task.resource.is_unary]
            if len(on_machines) > 1:
                return None
            for task in on_machines:
                duration = _duration(space, task, literal, repairs)
                modes += [Mode(task, literal, machines[task.resource], duration)] * (duration > 0)
        modes.sort(key=lambda mode: not repairs.holds(mode.literal))
        if modes and repairs.holds(modes[0].literal):
            shop.modes.append(modes)
    space.begin()
    for modes in shop.modes:
        shop.releases.append(min([int(space.lo(mode.task.start)) for mode in modes]))
        shop.latest_starts.append(max([int(space.hi(mode.task.start)) for mode in modes]))
    if not shop.modes or max(-min(shop.releases), max(shop.latest_starts)) > _LATEST_TIME:
        return None
    _read_setups(shop, schedule)
    terms = space.definitions.cost_terms()[0]
    goals = {x: Goal(x, w, space.lo(x), space.hi(x)) for x, w in terms.items() if w > 0}
    for literal in [each for operation in schedule.operations for each in operation.modes]:
        if literal is not None:
            space.fix(variable_of(literal), repairs.values[variable_of(literal)])
    for modes in shop.modes:
        if (duration := modes[0].task.duration) >= 0:
            space.fix(duration, repairs.values[duration])
    space.settle()
    _read_precedences(shop, space, goals)
    shop.goals = sorted([x for x in goals.values() if x.deliveries], key=lambda x: -x.importance)
    heaviest = sum([x.weight * max(-x.least, _LATEST_TIME) for x in shop.goals])
    return shop if 0 < heaviest < 1 << 61 else None


def _duration(space: Space, task: Task, literal: int | None, repairs: Repairs) -> int:
    """0 if the mode is impossible."""
    space.begin()
    if task.duration < 0 or space.is_fixed(task.duration):
        return 0 if space.truth(literal) is False else task.least_duration(space)
    if repairs.holds(literal):
        return repairs.values[task.duration]
    return task.least_duration(space) if space.assume(literal) and space.settle() else 0


def _read_setups(shop: Shop, schedule: Schedule) -> None:
    sharing: list[list[Mode]] = [[] for _ in range(shop.machines)]
    for mode in [mode for modes in shop.modes for mode in modes] if schedule.gaps else []:
        sharing[mode.machine].append(mode)
    for modes in sharing:
        schedule.space.spend(3 * len(modes) * len(modes))
        for column, mode in enumerate(modes):
            mode.row, mode.column = len(shop.setups), column
            shop.setups += [max(schedule.gap(mode.task, x.task) - mode.duration, 0) for x in modes]


def _read_precedences(shop: Shop, space: Space, goals: dict[int, Goal]) -> None:
    """They are the longest paths from each start to the next ones, and to the goals."""
    edges = differences(space)
    operations = {modes[0].task.start: at for at, modes in enumerate(shop.modes)}
    for start, operation in operations.items():
        reach, waiting = {start: 0}, [start]
        for _ in range(_STEPS_FROM_A_START):
            if not waiting:
                break
            space.spend(5)
            tail = waiting.pop()
            for head, length in edges.get(tail, []):
                if head != start and reach[tail] + length > reach.get(head, LONG_AGO):
                    reach[head] = reach[tail] + length
                    waiting += [] if head in operations else [head]
        duration = shop.modes[operation][0].duration
        for head, length in reach.items():
            if head in operations and length > 0:
                shop.arcs.append((operation, operations[head], length - duration))
            if head in goals:
                goals[head].deliveries[operation] = length - duration


def differences(space: Space) -> dict[int, list[tuple[int, int]]]:
    """For each x, each (y, length) such that `x + length <= y`, given what is fixed."""
    edges: dict[int, list[tuple[int, int]]] = {}
    space.spend(3 * len(space.flat.primitives))
    for each in space.flat.primitives:
        if isinstance(each, Extreme) and not each.least:
            for variable in each.variables:
                edges.setdefault(variable, []).append((each.result, 0))
        elif isinstance(each, Linear) and (truth := space.truth(each.literal)) is not None:
            bound, terms = each.bound, []
            for place, variable in enumerate(each.variables):
                if space.is_fixed(variable):
                    bound -= each.weights[place] * int(space.lo(variable))
                else:
                    terms.append((each.weights[place], variable))
            if len(terms) == 2 and (max(terms)[0], min(terms)[0]) == (1, -1):
                x, y, equal = max(terms)[1], min(terms)[1], (each.relation == "==") == truth
                if truth if each.relation == "<=" else equal:
                    edges.setdefault(x, []).append((y, -bound))
                if not truth if each.relation == "<=" else equal:
                    edges.setdefault(y, []).append((x, bound + (each.relation == "<=")))
    return edges
