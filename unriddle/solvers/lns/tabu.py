"""Tabu search on a shop. It moves an operation of the critical path, which is the longest.

A *block* is a run of that path on one machine. An operation goes to an end of its block, or from an
end into it (Zhang and others' N7), or to another machine (Mastrolilli and Gambardella). A move is
judged by the longest path through what it moves (Balas and Vazacopoulos). It is *tabu*, for a
while, to undo any part of it.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .repairs import Repairs
from .sequences import Resequencing
from .shops import LONG_AGO, Mode, Shop

_LEAST_TENURE: Final = 5
_STALL: Final = 100_000  # Moves with no gain, after which it goes back to the best.
_RANDOM_MOVES: Final = 10
_SLOTS: Final = 1 << 16
_STRIDE: Final = 1009


@final
class Tabu(Resequencing):
    def __init__(self, shop: Shop, repairs: Repairs) -> None:
        super().__init__(shop, repairs)
        size = len(shop.modes)
        # A path may begin at any other only if a predecessor could begin it as well.
        led = {
            v
            for u, v, lag in shop.arcs
            if shop.releases[u] + lag + min([m.duration for m in shop.modes[u]]) >= shop.releases[v]
        }
        self.sources = vec[i64]([each for each in range(size) if each not in led])
        self.path, self.run = vec[i64]([0] * size), vec[i64]([0] * size)
        self.steps: i64 = 0  # In the path.
        #: A table, by hash, of when each order of two operations or each mode is allowed again.
        self.banned = vec[i64]([0] * _SLOTS)
        self.tenure: i64 = _LEAST_TENURE + size // shop.machines // 4
        self.now: i64 = 0
        self.improved: i64 = 0
        # The move that is chosen so far.
        self.score: i64 = 0
        self.ties: i64 = 0
        self.at_random = False
        self.moved: i64 = 0
        self.before: i64 = 0
        self.mode = shop.modes[0][0]

    def adopt(self, repairs: Repairs) -> None:
        """A deadline becomes a tail, which must be less than the makespan."""
        shop, makespan = self.shop, self.shop.goals[0]
        for at, latest in enumerate(shop.latest_starts):
            deadline = latest + max([mode.duration for mode in shop.modes[at]])
            spare = repairs.values[makespan.variable] - deadline - 1
            self.graph.future.edges[at] = max(makespan.deliveries.get(at, LONG_AGO), spare)
        super().adopt(repairs)
        self.improved = self.now

    def measure(self) -> i64:
        return self._find_path()

    def search(self, work: i64) -> None:
        graph = self.graph
        while graph.work < work:
            self.now += 1
            if (makespan := self._find_path()) < self.best:
                self.note_best(makespan)
                self.improved = self.now
            elif self.now - self.improved > _STALL:
                self.improved = self.now
                graph.load(self.best_order, self.best_modes)
                for _ in range(_RANDOM_MOVES):
                    self._find_path()
                    self._step(True)
                self._find_path()
            self._step(False)

    def _find_path(self) -> i64:
        """One of the critical paths, at random. Returns its length."""
        graph, future, arcs = self.graph, self.graph.future, self.graph.future.arcs
        longest: i64 = LONG_AGO
        operation: i64 = 0
        ties: i64 = 0
        for source in self.sources:
            if (length := graph.past.edges[source] + future.done[source]) >= longest:
                ties = ties + 1 if length == longest else 1
                if ties == 1 or not self.random.randrange(ties):
                    longest, operation = length, source
        self.steps = 0
        while operation < graph.size:
            self.path[self.steps] = operation
            self.steps += 1
            rest = future.done[operation] - graph.duration[operation]
            after = future.neighbour[operation]
            if future.done[after] + graph.setup(operation, after) != rest:
                after = graph.size
            for arc in range(arcs.begins[operation], arcs.begins[operation + 1]):
                if future.done[arcs.others[arc]] + arcs.lags[arc] == rest:
                    if after == graph.size or self.random.randrange(2):
                        after = arcs.others[arc]
            operation = after
        graph.work += 2 + ((self.steps + len(self.sources)) >> 3)
        return longest

    def _step(self, at_random: bool) -> None:
        graph, path = self.graph, self.path
        self.score, self.ties, self.at_random = -LONG_AGO, 0, at_random
        first: i64 = 0
        while first < self.steps:
            last = first
            while last + 1 < self.steps and graph.future.neighbour[path[last]] == path[last + 1]:
                last += 1
            for inner in range(first + 1, last + 1):
                self._try_later(first, inner)
                if inner > first + 1:
                    self._try_earlier(first, inner)
                if inner < last:
                    self._try_later(inner, last)
                if inner < last - 1:
                    self._try_earlier(inner, last)
            first = last + 1
        for at in range(self.steps if self.is_flexible else 0):
            for mode in self.shop.modes[path[at]]:
                if mode.machine != graph.machine[path[at]]:
                    self._try_machine(path[at], mode)
        if self.ties:
            self._make_move()

    def _try_later(self, first: i64, last: i64) -> None:
        """The first of these steps of the path goes after the last."""
        graph, moved, before = self.graph, self.path[first], self.path[last]
        if last > first + 1 and graph.future.done[before] < graph.future.ready[moved]:
            return
        banned = False
        for at in range(first, last):
            self.run[at - first] = other = self.path[at + 1]
            banned = banned or self.banned[_slot(other, moved)] > self.now
        self.run[last - first] = moved
        self._consider(self._estimate(first, last), 0, banned, moved, before, graph.modes[moved])

    def _try_earlier(self, first: i64, last: i64) -> None:
        graph, moved, after = self.graph, self.path[last], self.path[first]
        if graph.past.done[after] < graph.past.ready[moved]:
            return
        banned = False
        self.run[0] = moved
        for at in range(first, last):
            self.run[at - first + 1] = other = self.path[at]
            banned = banned or self.banned[_slot(moved, other)] > self.now
        before = graph.past.neighbour[after]
        self._consider(self._estimate(first, last), 0, banned, moved, before, graph.modes[moved])

    def _estimate(self, first: i64, last: i64) -> i64:
        """The longest path through `run`, in place of these steps."""
        graph, run = self.graph, self.run
        duration, ready, rest = graph.duration, graph.past.ready, graph.future.ready
        has_setups, other = graph.has_setups, graph.past.neighbour[self.path[first]]
        time = graph.past.done[other]
        longest: i64 = LONG_AGO
        for at in range(last - first + 1):
            operation = run[at]
            if has_setups:
                time += graph.setup(other, operation)
            time = max(time, ready[operation]) + duration[operation]
            longest, other = max(longest, time + rest[operation]), operation
        after = graph.future.neighbour[self.path[last]]
        graph.work += 1 + ((last - first) >> 4)
        return max(longest, time + graph.setup(other, after) + graph.future.done[after])

    def _try_machine(self, moved: i64, mode: Mode) -> None:
        """Its best place there, among those that can be seen to make no cycle."""
        graph, size = self.graph, self.graph.size
        ends, tails, following = graph.past.done, graph.future.done, graph.future.neighbour
        ready, rest = graph.past.ready[moved], graph.future.ready[moved]
        duration: i64 = mode.duration
        bias = duration - graph.duration[moved]  # Work that is saved leaves room for others.
        if ready + duration + rest + bias > self.score and not self.at_random:
            return
        before, after, best = size, graph.first[mode.machine], size
        least: i64 = -LONG_AGO
        while True:
            if ends[after] > ready or tails[after] <= tails[moved]:
                start, tail = ends[before], tails[after]
                if graph.has_setups:
                    start += graph.setups[graph.row[before] + mode.column] if before < size else 0
                    tail += graph.setups[mode.row + graph.column[after]] if after < size else 0
                if (length := max(start, ready) + duration + max(tail, rest)) < least:
                    least, best = length, before
                if tails[after] <= rest:
                    break
            if after == size:
                break
            before, after = after, following[after]
        graph.work += 2
        banned = self.banned[_slot(moved, size + mode.machine)] > self.now
        self._consider(least, bias, banned, moved, best, mode)

    def _consider(
        self, length: i64, bias: i64, banned: bool, moved: i64, before: i64, mode: Mode
    ) -> None:
        """A tabu move is allowed if it may beat the best. If all are tabu, any will do."""
        score = length + bias
        if self.at_random or (banned and length >= self.best):
            score = -LONG_AGO
        if score <= self.score:
            self.ties = self.ties + 1 if score == self.score else 1
            if self.ties == 1 or not self.random.randrange(self.ties):
                self.score, self.moved, self.before, self.mode = score, moved, before, mode

    def _make_move(self) -> None:
        graph, moved, size = self.graph, self.moved, self.graph.size
        until = self.now + self.tenure + self.random.randrange(self.tenure + 1)
        machine, other = graph.machine[moved], moved
        if self.mode.machine != machine:
            self.banned[_slot(moved, size + machine)] = until + self.steps
        elif self.before < size and graph.rank[self.before] > graph.rank[moved]:
            while other != self.before:
                other = graph.future.neighbour[other]
                self.banned[_slot(moved, other)] = until
        else:
            while (other := graph.past.neighbour[other]) != self.before:
                self.banned[_slot(other, moved)] = until
        if not graph.move(moved, self.mode, self.before):
            self.banned[_slot(self.before, moved)] = until
            self.banned[_slot(moved, size + self.mode.machine)] = until


def _slot(first: i64, second: i64) -> i64:
    return (first * _STRIDE + second) & (_SLOTS - 1)
