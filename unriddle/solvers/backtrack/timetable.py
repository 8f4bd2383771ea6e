"""The time-table propagator for cumulative resources."""

from __future__ import annotations

from typing import Final, final

from ...constraints.scheduling import Cumulative, NoOverlap
from ...lowering.flat import Native
from ...lowering.posters import Poster
from .network import Network
from .store import ON_BOUNDS, Propagator, Store, Var

# A choice of order for each pair of tasks prunes more, but there are too many pairs past this.
_MOST_TASKS_IN_PAIRS: Final = 300


@final
class Timetable(Propagator):
    """Adds up the parts of tasks that are sure to run, and moves tasks away from the peaks."""

    def __init__(
        self, starts: list[Var], durations: list[Var], demands: list[Var], capacity: Var
    ) -> None:
        super().__init__([*starts, *durations, *demands, capacity], ON_BOUNDS)
        self.tasks = list(zip(starts, durations, demands, strict=True))
        self.capacity = capacity
        self.costly = True

    def propagate(self, store: Store) -> bool:
        sure = [(int(s.hi), int(s.lo + d.lo), int(need.lo)) for s, d, need in self.tasks]
        profile = _profile(sure)
        if not store.at_least(self.capacity, max([0] + [load for _, _, load in profile])):
            return False
        crowded: dict[int, list[tuple[int, int]]] = {}
        for place, (start, duration, _) in enumerate(self.tasks):
            begins, ends, need = sure[place]
            if start.size == 1 or duration.lo == 0:
                continue
            if need not in crowded:
                store.spend(len(profile))
                crowded[need] = _overloaded(profile, self.capacity.hi - need)
            full = crowded[need]
            store.spend(len(full))
            if begins < ends:  # Its own sure part is in the load already.
                full = [part for lo, hi in full for part in _outside(lo, hi, begins, ends)]
            for lo, hi in full:
                if lo - duration.lo < start.lo < hi and not store.at_least(start, hi):
                    return False
            for lo, hi in reversed(full):
                if lo - duration.lo < start.hi < hi and not store.at_most(start, lo - duration.lo):
                    return False
        return all([d.lo == 0 or store.at_most(n, self.capacity.hi) for _, d, n in self.tasks])


def _profile(parts: list[tuple[int, int, int]]) -> list[tuple[int, int, int]]:
    """(from, until, load) for each stretch of time that has a load."""
    changes: dict[int, int] = {}
    for begins, ends, need in parts:
        if begins < ends:
            changes[begins] = changes.get(begins, 0) + need
            changes[ends] = changes.get(ends, 0) - need
    moments = sorted(changes)
    profile, load = [], 0
    for place in range(len(moments) - 1):
        load += changes[moments[place]]
        if load:
            profile.append((moments[place], moments[place + 1], load))
    return profile


def _overloaded(profile: list[tuple[int, int, int]], most: int) -> list[tuple[int, int]]:
    """(from, until) for each longest stretch whose load is above `most`."""
    stretches: list[tuple[int, int]] = []
    for lo, hi, load in profile:
        if load > most:
            joined = bool(stretches) and stretches[-1][1] == lo
            stretches.append((stretches.pop()[0] if joined else lo, hi))
    return stretches


def _outside(lo: int, hi: int, begins: int, ends: int) -> list[tuple[int, int]]:
    return [(a, b) for a, b in [(lo, min(hi, begins)), (max(lo, ends), hi)] if a < b]


def _cumulative(network: Network, native: Native) -> None:
    starts, durations, demands = [network.each(group) for group in native.groups()[:3]]
    network.store.add(Timetable(starts, durations, demands, network.vars[native.variables[-1]]))


def _no_overlap(network: Network, native: Native) -> None:
    starts, durations = [network.each(group) for group in native.groups()]
    one = network.store.new_var(1, 1)
    network.store.add(Timetable(starts, durations, [one] * len(starts), one))


def _has_many_tasks(node: NoOverlap) -> bool:
    return len(node.args) > 2 * _MOST_TASKS_IN_PAIRS


POSTERS: Final = {Cumulative: _cumulative, NoOverlap: Poster(_no_overlap, when=_has_many_tasks)}
