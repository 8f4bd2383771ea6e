"""A bound from the load on each resource, and on each pool of machines that share their work."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import Final

from .space import Space
from .tasks import Operation, Resource, Schedule

_MOST_POOLS: Final = 40


def load_bound(schedule: Schedule, known: int) -> int:
    """The least cost, up to a `known` one, at which the work fits within its windows of time."""
    space, pools = schedule.space, _pools(schedule)
    space.begin()
    least = int(space.lo(space.flat.cost or 0))
    while least < known:
        middle = (least + known) // 2
        fits = space.begin(middle) and space.settle()
        fits = fits and all([_has_room(space, each) for each in schedule.resources])
        if fits and all([_pool_has_room(space, size, members) for size, members in pools]):
            known = middle
        else:
            least = middle + 1
    return least


def _has_room(space: Space, resource: Resource) -> bool:
    work = []
    for task in resource.tasks:
        duration, demand = task.least_duration(space), task.least_demand(space)
        if duration and demand:
            energy = duration if resource.is_unary else duration * demand
            work.append((int(space.lo(task.start)), int(space.hi(task.start)) + duration, energy))
    return _fits(space, work, 1 if resource.is_unary else resource.most(space))


def _pools(schedule: Schedule) -> list[tuple[int, list[Operation]]]:
    """Sets of machines, by their size, each with the operations that must run on one of them."""
    needs: dict[Operation, frozenset[Resource]] = {}
    for operation in schedule.operations:
        firsts = [tasks[0].resource for tasks in operation.modes.values()]
        if operation.is_required and all([each.is_unary for each in firsts]):
            needs[operation] = frozenset(firsts)
    sets = [each for each in dict.fromkeys(needs.values()) if len(each) > 1]
    merged: list[frozenset[Resource]] = []
    for each in sets:
        joined = each.union(*[other for other in merged if other & each])
        merged = [other for other in merged if not other & each] + [joined]
    pools = list(dict.fromkeys(merged + sets))[:_MOST_POOLS]
    return [(len(pool), [x for x, wanted in needs.items() if wanted <= pool]) for pool in pools]


def _pool_has_room(space: Space, machines: int, operations: list[Operation]) -> bool:
    work = []
    for operation in operations:
        modes = [tasks[0] for on, tasks in operation.modes.items() if space.truth(on) is not False]
        if modes and (duration := min([task.least_duration(space) for task in modes])):
            space.spend(3 * len(modes))
            release = min([int(space.lo(task.start)) for task in modes])
            latest = max([int(space.hi(task.start)) for task in modes])
            work.append((release, latest + duration, duration))
    return _fits(space, work, machines)


def _fits(space: Space, work: list[tuple[int, int, int]], speed: int) -> bool:
    """Whether each (release, deadline, energy) can be done in pieces: earliest deadline first."""
    space.spend(10 * len(work))
    waiting = sorted([(r * speed, d * speed, energy) for r, d, energy in work], reverse=True)
    released: list[tuple[int, int]] = []
    now = 0
    while waiting or released:
        now = now if released else waiting[-1][0]
        while waiting and waiting[-1][0] <= now:
            heappush(released, waiting.pop()[1:])
        deadline, energy = heappop(released)
        if now + energy > deadline:
            return False
        done = min(energy, waiting[-1][0] - now) if waiting else energy
        now += done
        if done < energy:
            heappush(released, (deadline, energy - done))
    return True
