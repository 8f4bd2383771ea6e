"""Simulated annealing on a tour whose nodes have clocks, with a penalty for each fault.

A move swaps two neighbouring stretches, or reverses one. A node that is reached late is charged for
that, and its clock is put back (Nagata, Bräysy and Dullaert's *time warp*), so a delay counts
only once.
"""

from __future__ import annotations

from math import log
from typing import Final, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from .clocks import Clocks
from .tours import Tour

_MOVES_FOR_A_NODE: Final = 20  # At each temperature, in the first cooling.
_COOLING: Final = 0.95
_COLD: Final = 0.02
_HOT: Final = 0.5  # Times the usual difference between a node's cheap arcs.


@final
class TimedTour:
    """`nodes` begins and ends with the depot. `best` is the cheapest tour with no fault, if any."""

    def __init__(self, tour: Tour, clocks: Clocks, random: Random) -> None:
        self.size = size = tour.size
        self.costs, self.near = tour.costs, vec[vec[i64]](tour.near)
        self.clocks, self.random = clocks, random
        self.later = vec[vec[i64]]([vec[i64](each) for each in clocks.later])
        earlier: list[list[int]] = [[] for _ in range(size)]
        for node, others in enumerate(clocks.later):
            for other in others:
                earlier[other].append(node)
        self.earlier = vec[vec[i64]]([vec[i64](each) for each in earlier])
        self.nodes, self.places = vec[i64]([0] * (size + 1)), vec[i64]([0] * size)
        #: By place: the clock, and the lateness up to there.
        self.times, self.late = vec[i64]([0] * (size + 1)), vec[i64]([0] * (size + 1))
        self.trial = vec[i64]([0] * (size + 1))
        self.length: i64 = 0
        self.disorder: i64 = 0
        self.record: i64 = 1 << 62
        self.best: list[int] = []
        self.work: i64 = 0
        self.moves: i64 = 0
        self.patience: i64 = _MOVES_FOR_A_NODE * size
        self.was_feasible = False
        spreads = [
            int(self._cost(u, tour.near[u][-1]) - self._cost(u, tour.near[u][0]))
            for u in range(size)
        ]
        self.scale = 1.0 + sorted(spreads)[size // 3]
        self.heat, self.penalty = _HOT, 10.0
        middles = [(int(clocks.opens[x] + clocks.closes[x]), int(x)) for x in range(size)]
        self.start_from([int(clocks.depot)] + [x for _, x in sorted(middles) if x != clocks.depot])

    def _cost(self, tail: i64, head: i64) -> i64:
        return self.costs[tail * self.size + head]

    def start_from(self, nodes: list[int]) -> None:
        first, size = nodes.index(self.clocks.depot), self.size
        for place, node in enumerate(nodes[first:] + nodes[: first + 1]):
            self.nodes[place] = node
        self.times[0], self.length, self.disorder = self.clocks.opens[self.nodes[0]], 0, 0
        for at in range(size):
            self.length += self._cost(self.nodes[at], self.nodes[at + 1])
        self._retime(1)
        for at in range(size):
            for other in self.later[at]:
                self.disorder += 1 if self.places[other] < self.places[at] else 0
        self._note()

    def _retime(self, first: i64) -> None:
        clocks, nodes, times, late = self.clocks, self.nodes, self.times, self.late
        for at in range(first, self.size + 1):
            node = nodes[at]
            time = max(times[at - 1] + clocks.gap(nodes[at - 1], node), clocks.opens[node])
            times[at] = min(time, clocks.closes[node])
            late[at], self.places[node] = late[at - 1] + time - times[at], at
        self.places[nodes[0]] = 0
        self.work += (self.size - first) >> 2

    def _note(self) -> None:
        if not self.disorder and not self.late[self.size]:
            self.was_feasible = True
            if self.length < self.record:
                self.record = self.length
                self.best = [int(self.nodes[at]) for at in range(self.size)]
                self.work += self.size >> 1

    def anneal(self, work: i64) -> None:
        random, size = self.random, self.size
        while self.work < work:
            self.work += 2
            self.moves += 1
            if self.moves >= self.patience:
                self._cool()
            before = random.randrange(size - 1)
            near = self.near[self.nodes[before]]
            if random.randrange(2):
                target = self.places[near[random.randrange(len(near))]]
            else:
                target = min(before + 2 + random.randrange(1 + random.randrange(12)), size - 1)
            longest = 1 + random.randrange(4) if random.randrange(4) else size >> 1
            stretch = random.randrange(longest)
            if target > before + 1:
                if random.randrange(6):
                    self._try_swap(before + 1, target, min(target + stretch, size - 1))
                else:
                    self._try_reversal(before + 1, target)
            elif 0 < target < before:
                self._try_swap(target, min(target + stretch + 1, before), before)

    def _cool(self) -> None:
        """The penalty follows the need for it. Each cooling is slower than the last."""
        self.penalty = min(max(self.penalty * (0.8 if self.was_feasible else 1.6), 0.1), 1e6)
        self.moves, self.was_feasible, self.heat = 0, False, self.heat * _COOLING
        if self.heat < _COLD:
            self.heat, self.patience = _HOT, 2 * self.patience
            self.penalty = min(self.penalty, 10.0)

    def _allowance(self) -> float:
        """The most by which a move may now make things worse."""
        return -self.heat * self.scale * log(1.0 - self.random.random())

    def _rerouting(self, tail: i64, head: i64) -> i64:
        """What it adds to go from one place to the other, and not to the next."""
        nodes = self.nodes
        return self._cost(nodes[tail], nodes[head]) - self._cost(nodes[tail], nodes[tail + 1])

    def _try_swap(self, first: i64, middle: i64, last: i64) -> None:
        """The stretch from `middle` to `last` goes before that from `first`."""
        nodes, trial = self.nodes, self.trial
        change = self._rerouting(first - 1, middle) + self._rerouting(last, first)
        change += self._rerouting(middle - 1, last + 1)
        room = self._allowance() - float(change)
        if room + self._fines(self.late[self.size], self.disorder) >= 0:
            for at in range(first, last + 1):
                source = at + middle - first
                trial[at] = nodes[source if source <= last else source - last + first - 1]
            if middle - first < last - middle:
                disorder = self._crossings(first, middle - 1, middle, last)
            else:
                disorder = -self._crossings(middle, last, first, middle - 1)
            self._judge(first, last, change, disorder, room)

    def _try_reversal(self, first: i64, last: i64) -> None:
        nodes, trial = self.nodes, self.trial
        change = self._rerouting(first - 1, last) + self._cost(nodes[first], nodes[last + 1])
        change -= self._cost(nodes[last], nodes[last + 1])
        for at in range(first, last):
            change += self._cost(nodes[at + 1], nodes[at]) - self._cost(nodes[at], nodes[at + 1])
        self.work += (last - first) >> 3
        room = self._allowance() - float(change)
        if room + self._fines(self.late[self.size], self.disorder) >= 0:
            disorder: i64 = 0
            for at in range(first, last + 1):
                trial[at] = nodes[first + last - at]
                disorder += self._crossings(at, at, at + 1, last)
            self._judge(first, last, change, disorder, room)

    def _crossings(self, first: i64, last: i64, low: i64, high: i64) -> i64:
        """How many more precedences are broken if the first stretch goes from before to after."""
        more: i64 = 0
        for at in range(first, last + 1):
            later, earlier = self.later[self.nodes[at]], self.earlier[self.nodes[at]]
            self.work += (4 + len(later) + len(earlier)) >> 4
            for other in later:
                more += 1 if low <= self.places[other] <= high else 0
            for other in earlier:
                more -= 1 if low <= self.places[other] <= high else 0
        return more

    def _fines(self, lateness: i64, disorder: i64) -> float:
        return self.penalty * (float(lateness) + self.scale * float(disorder))

    def _judge(self, first: i64, last: i64, change: i64, disorder: i64, room: float) -> None:
        """Take the trial's nodes for these places, unless the fines grow by more than the room."""
        clocks, nodes, late, size = self.clocks, self.nodes, self.late, self.size
        most = (room - self._fines(0, disorder)) / self.penalty + float(late[size])
        previous, time, lateness = nodes[first - 1], self.times[first - 1], late[first - 1]
        for at in range(first, size + 1):
            if float(lateness) > most:
                break
            node = self.trial[at] if at <= last else nodes[at]
            arrival = max(time + clocks.gap(previous, node), clocks.opens[node])
            previous, time = node, min(arrival, clocks.closes[node])
            lateness += arrival - time
            self.work += at & 1
            if at > last and time == self.times[at]:
                lateness += late[size] - late[at]
                break
        if float(lateness) <= most:
            for at in range(first, last + 1):
                nodes[at] = self.trial[at]
            self.length, self.disorder = self.length + change, self.disorder + disorder
            self._retime(first)
            self._note()
