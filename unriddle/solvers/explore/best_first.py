"""A*, which with no heuristic is uniform-cost search, and may be one end of a search from both."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from ...runtime.errors import Declined
from ..states import ABSENT, States
from .buckets import NEVER, Buckets
from .meter import Meter
from .orbits import Orbits
from .successors import BATCH, Batch, Successors

TOO_COSTLY: Final = "its costs add up to more than 31 bits hold, even in their largest common unit"


class Heuristic:
    """It never overestimates the cost that is left, and gives NEVER only if there is no way on."""

    def raise_estimates(self, rows: vec[i64], count: i64, estimates: vec[i64]) -> None:
        """For each row, put its own estimate in place of a lower one."""
        raise NotImplementedError


@final
class BestFirst:
    """It keeps one state of each orbit. A state is opened again if a cheaper way to it is found.

    A goal is noticed as soon as it is reached: it is a state that `goal` applies to, or one that
    an `opposite` search has. `best` is the cost of the cheapest plan, which passes `meeting`.
    """

    def __init__(
        self,
        successors: Successors,
        orbits: Orbits,
        meter: Meter,
        goal: Successors | None,
        heuristics: list[Heuristic],
    ) -> None:
        self.successors, self.orbits, self.meter = successors, orbits, meter
        self.goal, self.heuristics = goal, heuristics
        self.states, self.open = States(successors.width, 0), Buckets()
        self.batch = successors.batch()
        self.costs, self.parents, self.is_closed = vec[i32](), vec[i32](), vec[bool]()
        self.keeps_parents = True
        self.best: i64 = NEVER
        self.meeting: i64 = ABSENT
        #: For each row of the batch, its cost so far, and an estimate of the rest.
        self.totals, self.estimates = self.batch.numbers[:], self.batch.numbers[:]

    def begin_at(self, starts: States, opposite: BestFirst | None = None) -> None:
        batch = self.batch
        for first in range(0, starts.size, BATCH):
            batch.size = 0
            for number in range(first, min(first + BATCH, starts.size)):
                self.totals[batch.size] = 0
                batch.put(starts.words, number, ABSENT, 0)
            self._take_in(0, opposite)
            self.meter.spend(BATCH, self.states)

    def step(self, opposite: BestFirst | None = None) -> None:
        """Expand some of the open states whose priority is least."""
        batch, expanded = self.batch, i64(0)
        batch.size = 0
        while batch.size < BATCH and expanded < BATCH and (number := self.open.pop()) >= 0:
            if not self.is_closed[number]:
                self.is_closed[number] = True
                self.successors.expand(self.states.words, number, batch)
                expanded += 1
        for at in range(batch.size):
            cost = self.successors.costs[batch.operators[at]]
            self.totals[at] = i64(self.costs[batch.sources[at]]) + cost
        effort = expanded + batch.size
        self._take_in(self.open.least, opposite)
        self.open.settle()
        self.meter.spend(effort + batch.size * len(self.heuristics) // 2, self.states)

    def path_to(self, number: i64) -> list[int]:
        """The numbers of the states, from this one back to a start."""
        path: list[int] = []
        while number != ABSENT:
            path.append(number)
            number = i64(self.parents[number])
        return path

    def _take_in(self, floor: i64, opposite: BestFirst | None) -> None:
        """No priority is put below the floor, which has been proved of every plan that is left."""
        batch, totals = self.batch, self.totals
        self.orbits.canonicalise(batch.rows, batch.size)
        if self.best < NEVER:
            self._drop_the_hopeless()
        before, count = self.states.size, batch.size
        self.states.number_all(batch.rows, count, batch.numbers, True)
        self.meter.seen += self.states.size - before
        batch.size = 0  # Those that are kept move up, in place.
        for at in range(count):
            if self._improves(batch.numbers[at], totals[at], batch.sources[at]):
                batch.numbers[batch.size] = batch.numbers[at]
                self._keep(at)
        self._estimate()
        for at in range(batch.size):
            number, estimate = batch.numbers[at], self.estimates[at]
            if estimate < NEVER:
                if totals[at] + estimate >= NEVER:
                    raise Declined(TOO_COSTLY)
                self.open.push(max(totals[at] + estimate, floor), number)
        if opposite is not None:  # It has every goal.
            self._meet(opposite)
        elif self.goal is not None:
            for at in range(batch.size):
                if (
                    not self.estimates[at]
                    and totals[at] < self.best
                    and self.goal.applies(batch.rows, at)
                ):
                    self.best, self.meeting = totals[at], batch.numbers[at]

    def _improves(self, number: i64, cost: i64, parent: i64) -> bool:
        if cost >= NEVER:
            raise Declined(TOO_COSTLY)
        if number == len(self.costs):
            self.costs = append(self.costs, i32(cost))
            self.is_closed = append(self.is_closed, False)
            if self.keeps_parents:
                self.parents = append(self.parents, i32(parent))
        elif cost < i64(self.costs[number]):
            self.costs[number], self.is_closed[number] = i32(cost), False
            if self.keeps_parents:
                self.parents[number] = i32(parent)
        else:
            return False
        return True

    def _meet(self, opposite: BestFirst) -> None:
        batch, found = self.batch, self.estimates  # They have been used, so their room is free.
        opposite.states.number_all(batch.rows, batch.size, found, False)
        for at in range(batch.size):
            if found[at] != ABSENT:
                if (cost := self.totals[at] + i64(opposite.costs[found[at]])) >= NEVER:
                    raise Declined(TOO_COSTLY)
                if cost < self.best:
                    self.best, self.meeting = cost, batch.numbers[at]
                    opposite.best, opposite.meeting = cost, found[at]

    def _drop_the_hopeless(self) -> None:
        self._estimate()
        count, self.batch.size = self.batch.size, 0
        for at in range(count):
            if self.totals[at] + self.estimates[at] <= self.best:
                self._keep(at)

    def _keep(self, at: i64) -> None:
        batch = self.batch
        self.totals[batch.size] = self.totals[at]
        batch.put(batch.rows, at, batch.sources[at], 0)

    def _estimate(self) -> None:
        for at in range(self.batch.size):
            self.estimates[at] = 0
        for heuristic in self.heuristics:
            heuristic.raise_estimates(self.batch.rows, self.batch.size, self.estimates)


@final
class Perimeter(Heuristic):
    """What a search from the goal has found. A state that it lacks costs `beyond`, or more."""

    def __init__(self, backward: BestFirst, beyond: i64, room: Batch) -> None:
        self.states, self.costs, self.beyond = backward.states, backward.costs, beyond
        self.numbers = room.numbers

    def raise_estimates(self, rows: vec[i64], count: i64, estimates: vec[i64]) -> None:
        self.states.number_all(rows, count, self.numbers, False)
        for at in range(count):
            number = self.numbers[at]
            cost = self.beyond if number == ABSENT else min(i64(self.costs[number]), self.beyond)
            estimates[at] = max(estimates[at], cost)
