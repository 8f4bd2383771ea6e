"""From the states that a search has kept to plans: one of them, or how many and any by its rank.

A plan is walked on true states, and each is looked up by its orbit. So a symmetry hides no plan.
"""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate
from typing import final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from ..states import ABSENT, States
from .best_first import BestFirst
from .contenders import Contender
from .successors import BATCH, Batch


def plan_through(contender: Contender, starts: States) -> list[int]:
    """The cheapest plan that it has found."""
    search, other = contender.forward, contender.backward
    orbits = [search.states.row(x) for x in reversed(search.path_to(search.meeting))]
    if other is not None and other.meeting != ABSENT:
        orbits += [other.states.row(x) for x in other.path_to(other.meeting)[1:]]
    successors, batch = search.successors, search.successors.batch()
    found = vec[i64]([0])
    for row in search.orbits.images(orbits[0], 0):
        starts.number_all(row, 1, found, False)
        if found[0] != ABSENT:
            break
    plan, width = successors.layout.unpacked(row, 0), successors.width
    for orbit in orbits[1:]:
        batch.size = 0
        successors.expand(row, 0, batch)
        rows, best = batch.rows[: batch.size * width], i64(-1)
        search.orbits.canonicalise(batch.rows, batch.size)
        for at in range(batch.size):
            if all(batch.rows[at * width + word] == orbit[word] for word in range(width)):
                cost = successors.costs[batch.operators[at]]
                best = at if best < 0 or cost < successors.costs[batch.operators[best]] else best
        row = rows[best * width : (best + 1) * width]
        plan.append(successors.operators[batch.operators[best]].move)
        search.meter.spend(batch.size, starts)
    return plan


@final
class Ranking:
    """It needs a search that has expanded every state, short of a goal, on any cheapest plan.

    `ways` has, for each state, the number of ways on from it that end such a plan.
    """

    def __init__(self, search: BestFirst, starts: States) -> None:
        self.search, self.starts, self.batch = search, starts, search.successors.batch()
        self.ways = [0] * search.states.size
        layers = self._layers()
        for cost in sorted(layers, reverse=True):
            self._add_up(layers.pop(cost), cost)
        #: For each start, how many plans begin at those before it.
        self.before = [0, *accumulate([self._ways_from(number) for number in range(starts.size)])]
        self.total = self.before[-1]

    def plan(self, rank: int) -> list[int]:
        """Each number below `total` gives another."""
        search, batch, start = self.search, self.batch, bisect_right(self.before, rank) - 1
        rank -= self.before[start]
        row, cost, width = self.starts.row(start), i64(0), batch.width
        plan = search.successors.layout.unpacked(row, 0)
        while cost < search.best:
            batch.size, at = 0, i64(0)
            search.successors.expand(row, 0, batch)
            rows = batch.rows[: batch.size * width]
            self._look_up(batch)
            while rank >= (ways := self._ways_by(at, cost)):
                rank, at = rank - ways, at + 1
            row = rows[at * width : (at + 1) * width]
            cost += search.successors.costs[batch.operators[at]]
            plan.append(search.successors.operators[batch.operators[at]].move)
            search.meter.spend(batch.size, self.starts)
        return plan

    def _layers(self) -> dict[int, vec[i32]]:
        """The states that may be on a cheapest plan, by their costs."""
        search = self.search
        search.meter.poll(search.states.size, 12 * search.states.size)
        layers: dict[int, vec[i32]] = {}
        for number in range(search.states.size):
            cost = i64(search.costs[number])
            if cost == search.best or (cost < search.best and search.is_closed[number]):
                layers[cost] = append(layers[cost] if cost in layers else vec[i32](), i32(number))
            search.meter.spend(1, self.starts)
        return layers

    def _add_up(self, layer: vec[i32], cost: i64) -> None:
        search, batch, done = self.search, self.batch, i64(0)
        assert search.goal is not None
        if cost == search.best:
            for number in layer:
                self.ways[number] = int(search.goal.applies(search.states.words, i64(number)))
            return
        while done < len(layer):
            batch.size = 0
            while done < len(layer) and batch.size < BATCH:
                search.successors.expand(search.states.words, i64(layer[done]), batch)
                done += 1
            self._look_up(batch)
            for at in range(batch.size):
                if ways := self._ways_by(at, cost):
                    self.ways[batch.sources[at]] += ways
            search.meter.spend(BATCH, self.starts)

    def _ways_from(self, start: i64) -> int:
        self.batch.size = 0
        self.batch.put(self.starts.words, start, 0, 0)
        self._look_up(self.batch)
        return 0 if self.batch.numbers[0] == ABSENT else self.ways[self.batch.numbers[0]]

    def _look_up(self, batch: Batch) -> None:
        self.search.orbits.canonicalise(batch.rows, batch.size)
        self.search.states.number_all(batch.rows, batch.size, batch.numbers, False)

    def _ways_by(self, at: i64, cost: i64) -> int:
        """Those that go on by a row of the batch, from a state of this cost."""
        if (number := self.batch.numbers[at]) == ABSENT:
            return 0
        step = self.search.successors.costs[self.batch.operators[at]]
        return self.ways[number] if i64(self.search.costs[number]) == cost + step else 0
