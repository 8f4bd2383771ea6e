"""The method for a shop: tabu search for a makespan, and annealing for a sum of goals."""

from __future__ import annotations

from typing import Final, final

from ...lowering.flat import variable_of
from .lateness import Annealing
from .methods import Method
from .repairs import TICK, Repairs
from .sequences import Resequencing
from .shops import read_shop
from .tabu import Tabu
from .tasks import Schedule

_PROMISE: Final = 400.0
_DOMINANT: Final = 10  # A goal is the makespan if it outweighs all the others so many times.


@final
class ShopSearch(Method):
    """Its promise lasts for as long as the whole model accepts its schedules."""

    def __init__(self, repairs: Repairs, schedule: Schedule) -> None:
        super().__init__(repairs, "resequencing")
        self.schedule, self.promise = schedule, _PROMISE
        self.search: Resequencing | None = None
        self.cost = 0

    def run(self) -> None:
        repairs = self.repairs
        if self.search is None:
            if (shop := read_shop(self.schedule, repairs)) is None:
                self.promise = 0.0
                return
            others = sum([goal.importance for goal in shop.goals[1:]])
            is_a_makespan = shop.goals[0].importance >= _DOMINANT * others
            self.search = Tabu(shop, repairs) if is_a_makespan else Annealing(shop, repairs)
            self.cost = repairs.record + 1
        search = self.search
        if repairs.record < self.cost:
            repairs.go_back()
            search.adopt(repairs)
        best, search.graph.work = search.best, 0
        for turn in range(1, 1 + repairs.ticks_in_a_turn()):
            search.search(turn * TICK)
            self.space.spend(TICK)
        if search.best < best:
            given = {}
            for at, mode in enumerate(search.best_modes):
                given[mode.task.start] = search.best_starts[at]
                if mode.literal is not None:
                    given[variable_of(mode.literal)] = int(mode.literal >= 0)
            self.note_proposal(repairs.complete(given), _PROMISE)
        else:
            self.note_no_gain()
        self.cost = repairs.record
