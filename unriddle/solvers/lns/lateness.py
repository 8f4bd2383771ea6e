"""Simulated annealing on a shop whose cost adds up several goals, such as its jobs' lateness.

A move takes an operation on the critical path of some goal past its neighbour on the machine, or
to another machine. No estimate serves for a sum, so each is made, measured, and perhaps undone.
"""

from __future__ import annotations

from math import log, sqrt
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .repairs import Repairs
from .sequences import Arcs, Resequencing
from .shops import Shop

_FIRST_PATIENCE: Final = 200  # Moves at each temperature. Each cooling has twice the last's.
_COOLING: Final = 0.95
_HOT: Final = 1.0  # Times the cost of a usual delay, which reaches a few of the goals.
_COLD: Final = 0.1


@final
class Annealing(Resequencing):
    def __init__(self, shop: Shop, repairs: Repairs) -> None:
        super().__init__(shop, repairs)
        goals, self.graph.has_tails = shop.goals, False
        arcs = [(at, u, lag) for at, goal in enumerate(goals) for u, lag in goal.deliveries.items()]
        self.deliveries = Arcs(len(goals), arcs)
        self.weights = vec[i64]([goal.weight for goal in goals])
        self.floors = vec[i64]([goal.least for goal in goals])
        #: The operations that set the goals that are above their floors.
        self.culprits = vec[i64]([0] * len(goals))
        self.late: i64 = 0
        self.path = vec[i64]([0] * len(shop.modes))
        duration = sum([modes[0].duration for modes in shop.modes]) / len(shop.modes)
        self.scale = duration * sum([goal.weight for goal in goals]) / sqrt(len(goals))
        self.heat = _HOT
        self.moves: i64 = 0
        self.patience: i64 = _FIRST_PATIENCE

    def measure(self) -> i64:
        done, arcs = self.graph.past.done, self.deliveries
        cost: i64 = 0
        self.late = 0
        for goal in range(len(self.weights)):
            value = self.floors[goal]
            for arc in range(arcs.begins[goal], arcs.begins[goal + 1]):
                if (reached := done[arcs.others[arc]] + arcs.lags[arc]) > value:
                    value, self.culprits[self.late] = reached, arcs.others[arc]
            self.late += 1 if value > self.floors[goal] else 0
            cost += self.weights[goal] * value
        self.graph.work += 4 + (len(arcs.others) >> 3)
        return cost

    def search(self, work: i64) -> None:
        graph, random = self.graph, self.random
        while graph.work < work:
            cost = self.measure()
            if cost < self.best:
                self.note_best(cost)
            steps = self._trace(self.culprits[random.randrange(self.late)]) if self.late else 0
            if not steps:
                continue
            moved = self.path[random.randrange(steps)]
            mode, before = graph.modes[moved], graph.past.neighbour[moved]
            if self._move(moved):
                allowance = -self.heat * self.scale * log(1.0 - random.random())
                if float(self.measure() - cost) > allowance:
                    graph.move(moved, mode, before)
            self._cool()

    def _trace(self, operation: i64) -> i64:
        """Fill `path` with those on its critical path that could move to some purpose."""
        graph, past, arcs = self.graph, self.graph.past, self.graph.past.arcs
        steps: i64 = 0
        while operation < graph.size:
            waits = graph.start(operation) > past.ready[operation]
            if waits or self.is_flexible:
                self.path[steps] = operation
                steps += 1
            cause = past.neighbour[operation] if waits else graph.size
            for arc in range(arcs.begins[operation], arcs.begins[operation + 1]):
                if past.done[arcs.others[arc]] + arcs.lags[arc] == graph.start(operation):
                    cause = arcs.others[arc]
            operation = cause
            graph.work += 1
        return steps

    def _move(self, moved: i64) -> bool:
        graph, size, modes = self.graph, self.graph.size, self.shop.modes[moved]
        mode = graph.modes[moved]
        if self.random.randrange(2):
            mode = modes[self.random.randrange(len(modes))]
        if mode.machine != graph.machine[moved]:
            before, after = size, graph.first[mode.machine]
            ready = graph.past.ready[moved]
            time = ready + self.random.randrange(1 + graph.start(moved) - ready)
            while after < size and graph.start(after) < time:
                before, after = after, graph.future.neighbour[after]
            return graph.move(moved, mode, before)
        if (ahead := graph.past.neighbour[moved]) == size:
            return False
        before = graph.past.neighbour[ahead]
        while graph.past.done[before] > graph.past.ready[moved] and not self.random.randrange(3):
            before = graph.past.neighbour[before]
        return graph.move(moved, graph.modes[moved], before)

    def _cool(self) -> None:
        self.moves += 1
        if self.moves >= self.patience:
            self.moves, self.heat = 0, self.heat * _COOLING
            if self.heat < _COLD:
                self.heat, self.patience = _HOT, 2 * self.patience
