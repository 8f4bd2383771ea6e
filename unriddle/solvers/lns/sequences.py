"""A shop's *disjunctive graph*: the order on each machine, and the longest paths through it."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from .repairs import Repairs
from .shops import LONG_AGO, Mode, Shop


@final
class Arcs:
    """Those of operation u are at `begins[u]` up to `begins[u + 1]`."""

    def __init__(self, size: int, arcs: list[tuple[int, int, int]]) -> None:
        arcs, begins = sorted(arcs), [0] * (size + 1)
        for operation, _, _ in arcs:
            begins[operation + 1] += 1
        for operation in range(size):
            begins[operation + 1] += begins[operation]
        self.begins = vec[i64](begins)
        self.others = vec[i64]([other for _, other, _ in arcs])
        self.lags = vec[i64]([lag for _, _, lag in arcs])


@final
class Side:
    """The graph in one direction of time. The mirror image swaps *heads* for *tails*.

    Forwards, `ready` is when an operation's job lets it start, and `done` is when it ends.
    Backwards, they are the same times, counted from the end.
    """

    def __init__(self, edges: list[int], arcs: Arcs, forwards: bool) -> None:
        size = len(edges)
        self.edges, self.arcs, self.forwards = vec[i64](edges), arcs, forwards
        #: The neighbour on its machine, on this side. If there is none, it is `size`.
        self.neighbour = vec[i64]([size] * (size + 1))
        self.ready = vec[i64]([0] * size)
        self.done = vec[i64]([LONG_AGO] * (size + 1))


@final
class Sequences:
    """`order` has the operations, each after all that precede it, and `rank` is its inverse."""

    def __init__(self, shop: Shop) -> None:
        size = len(shop.modes)
        self.size: i64 = size
        self.past = Side(shop.releases, Arcs(size, [(v, u, lag) for u, v, lag in shop.arcs]), True)
        self.future = Side([LONG_AGO] * size, Arcs(size, shop.arcs), False)
        self.modes = [modes[0] for modes in shop.modes]
        self.duration = vec[i64]([0] * (size + 1))
        self.machine = vec[i64]([0] * size)
        self.row, self.column = vec[i64]([0] * size), vec[i64]([0] * size)
        self.setups, self.has_setups = vec[i64](shop.setups), any(shop.setups)
        self.first = vec[i64]([size] * shop.machines)
        self.order, self.rank = vec[i64]([0] * size), vec[i64]([0] * size)
        self.marks, self.spare = vec[i64]([0] * (size + 1)), vec[i64]([0] * size)
        self.has_tails = True
        self.mark: i64 = 0
        self.work: i64 = 0

    def load(self, order: list[int], modes: list[Mode]) -> None:
        size = self.size
        for machine in range(len(self.first)):
            self.first[machine] = size
        for at in range(size - 1, -1, -1):
            operation: i64 = order[at]
            self.order[at], self.rank[operation] = operation, at
            self._link(operation, modes[operation], size)
        self.retime(0, size - 1)

    def setup(self, first: i64, second: i64) -> i64:
        if not self.has_setups or first == self.size or second == self.size:
            return 0
        return self.setups[self.row[first] + self.column[second]]

    def _link(self, operation: i64, mode: Mode, before: i64) -> None:
        self.modes[operation] = mode
        self.duration[operation], self.machine[operation] = mode.duration, mode.machine
        self.row[operation], self.column[operation] = mode.row, mode.column
        after = self.first[mode.machine] if before == self.size else self.future.neighbour[before]
        self._join(before, operation, mode.machine)
        self._join(operation, after, mode.machine)

    def _join(self, before: i64, after: i64, machine: i64) -> None:
        self.future.neighbour[before], self.past.neighbour[after] = after, before
        if before == self.size:
            self.first[machine] = after

    def move(self, operation: i64, mode: Mode, before: i64) -> bool:
        """Put it in this mode, next after `before`. False, with no change, if that is a cycle."""
        size, rank, past, future = self.size, self.rank, self.past, self.future
        after = self.first[mode.machine] if before == size else future.neighbour[before]
        left, right = past.neighbour[operation], future.neighbour[operation]
        low = high = rank[operation]
        if before < size and rank[before] > high:
            high = rank[before]
            if not self._carry(past, low, high, 1):
                return False
        elif after < size and rank[after] < low:
            low = rank[after]
            if not self._carry(future, high, low, -1):
                return False
        self._join(left, right, self.machine[operation])
        self._link(operation, mode, before)
        self.retime(low, high)
        return True

    def _carry(self, side: Side, start: i64, end: i64, step: i64) -> bool:
        """Move the operation at `start` past `end` in the order, with those that its job drags."""
        order, marks, spare, arcs = self.order, self.marks, self.spare, side.arcs
        self.mark = mark = self.mark + 1
        moved, at = order[start], start
        marks[moved] = mark
        while at != end:
            at += step
            operation = order[at]
            neighbour = side.neighbour[operation]
            if marks[neighbour] == mark and neighbour != moved:
                marks[operation] = mark
            for arc in range(arcs.begins[operation], arcs.begins[operation + 1]):
                if marks[arcs.others[arc]] == mark:
                    marks[operation] = mark
        if marks[order[end]] == mark:
            return False
        carried: i64 = 0
        to = at = start
        while at != end + step:
            operation = order[at]
            at += step
            if marks[operation] == mark:
                spare[carried] = operation
                carried += 1
            else:
                order[to], self.rank[operation] = operation, to
                to += step
        for at in range(carried):
            order[to], self.rank[spare[at]] = spare[at], to
            to += step
        return True

    def retime(self, low: i64, high: i64) -> None:
        """Nothing has changed the heads before this place in the order, or the tails after that."""
        self._sweep(self.past, low, self.size, 1)
        self._sweep(self.future, high if self.has_tails else -1, -1, -1)
        self.work += (self.size - low + (high if self.has_tails else 0)) >> 3

    def _sweep(self, side: Side, at: i64, end: i64, step: i64) -> None:
        order, duration, edges = self.order, self.duration, side.edges
        begins, others, lags = side.arcs.begins, side.arcs.others, side.arcs.lags
        neighbours, ready, done, has_setups = side.neighbour, side.ready, side.done, self.has_setups
        while at != end:
            operation = order[at]
            at += step
            time = edges[operation]
            for arc in range(begins[operation], begins[operation + 1]):
                time = max(time, done[others[arc]] + lags[arc])
            ready[operation] = time
            other = neighbours[operation]
            free = done[other]
            if has_setups:
                free += self.setup(other, operation) if step > 0 else self.setup(operation, other)
            done[operation] = max(time, free) + duration[operation]

    def start(self, operation: i64) -> i64:
        return self.past.done[operation] - self.duration[operation]

    def length(self, operation: i64) -> i64:
        """That of the longest path through it."""
        return self.start(operation) + self.future.done[operation]


class Resequencing:
    """A local search on a shop's graph, with the best schedule that it has met."""

    def __init__(self, shop: Shop, repairs: Repairs) -> None:
        self.shop, self.random, self.graph = shop, repairs.random, Sequences(shop)
        self.is_flexible = any([len(modes) > 1 for modes in shop.modes])
        self.best: i64 = 0
        self.best_order: list[int] = []
        self.best_modes: list[Mode] = []
        self.best_starts: list[int] = []

    def measure(self) -> i64:
        """The cost of the graph as it stands."""
        raise NotImplementedError

    def search(self, work: i64) -> None:
        """Until the graph has counted so much work."""
        raise NotImplementedError

    def adopt(self, repairs: Repairs) -> None:
        """Go on from the current solution."""
        modes = [
            ([x for x in each if repairs.holds(x.literal)] or each)[0] for each in self.shop.modes
        ]
        starts = sorted([(repairs.values[mode.task.start], at) for at, mode in enumerate(modes)])
        self.graph.load([at for _, at in starts], modes)
        self.note_best(self.measure())

    def note_best(self, cost: i64) -> None:
        graph = self.graph
        self.best, self.best_modes = cost, graph.modes.copy()
        self.best_order = [int(each) for each in graph.order]
        self.best_starts = [int(graph.start(each)) for each in range(graph.size)]
        graph.work += graph.size >> 1
