"""The time-table propagator for cumulative resources."""

from __future__ import annotations

from typing import Final, final

from ...constraints.scheduling import Cumulative
from ...lowering.flat import Native
from .network import Network
from .store import Propagator, Store, Var


@final
class Timetable(Propagator):
    """Adds up the parts of tasks that are sure to run, and moves tasks away from the peaks."""

    def __init__(
        self, starts: list[Var], durations: list[Var], demands: list[Var], capacity: Var
    ) -> None:
        super().__init__([*starts, *durations, *demands, capacity])
        self.tasks = list(zip(starts, durations, demands, strict=True))
        self.capacity = capacity
        self.costly = True
        for var in self.scope:
            self.wake_on_bounds(var)

    def propagate(self, store: Store) -> bool:
        sure = [(int(s.hi), int(s.lo + d.lo), int(need.lo)) for s, d, need in self.tasks]
        profile = _profile(sure)
        if not store.at_least(self.capacity, max([0] + [load for _, _, load in profile])):
            return False
        store.spend(len(profile) * len(sure))
        for place, (start, duration, _) in enumerate(self.tasks):
            begins, ends, need = sure[place]
            if start.size == 1 or duration.lo == 0:
                continue
            full = [
                (lo, hi)
                for lo, hi, load in profile
                if load + need > self.capacity.hi and not (begins <= lo and hi <= ends)
            ]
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


def _cumulative(network: Network, native: Native) -> bool:
    starts, durations, demands = [network.each(group) for group in native.groups()[:3]]
    network.store.add(Timetable(starts, durations, demands, network.vars[native.variables[-1]]))
    return True


POSTERS: Final = {Cumulative: _cumulative}
