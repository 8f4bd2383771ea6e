"""Held and Karp's bound on a tour.

A *1-tree* spans the nodes but the first, which it joins by two more edges. Every tour is one, so
none is shorter than the shortest. A *price* on each node changes all tours alike, and is raised
where the tree has more than two edges.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..learn.store import lengthened
from .tours import Tour

_SCALE: Final = 64  # Prices are in such parts of a cost, so that all is exact.
_FAR: Final = 1 << 62
_ROUNDS_FOR_A_STEP: Final = 8
_SHORTEST_STEP: Final = 0.004


@final
class OneTrees:
    def __init__(self, tour: Tour) -> None:
        self.size = size = tour.size
        self.costs = costs = tour.costs
        self.constant: i64 = 0
        if not tour.is_symmetric:
            self.costs = costs = lengthened(costs, len(costs))
            self._reduce(size, 1)
            self._reduce(1, size)
            for u in range(size):
                for v in range(u):
                    least = min(costs[u * size + v], costs[v * size + u])
                    costs[u * size + v] = costs[v * size + u] = least
        self.prices, self.excess = vec[i64]([0] * size), vec[i64]([0] * size)
        self.outside = vec[i64]([0] * size)
        self.distance, self.parent = vec[i64]([0] * size), vec[i64]([0] * size)
        self.best: i64 = -_FAR
        self.step, self.stalled = 1.0, 0

    def _reduce(self, across: i64, along: i64) -> None:
        """Every tour leaves each node once, and enters it once, for at least the cheapest arc."""
        costs = self.costs
        for u in range(self.size):
            least: i64 = _FAR
            for v in range(self.size):
                least = least if u == v else min(least, costs[u * across + v * along])
            for v in range(self.size):
                costs[u * across + v * along] -= least
            self.constant += least

    def bound(self) -> int:
        return int(self.constant - (-self.best // _SCALE))

    def is_finished(self) -> bool:
        return self.step < _SHORTEST_STEP

    def improve(self, known: i64) -> None:
        """One round, given the length of some tour."""
        weight, excess = self._shortest(), self.excess
        self.stalled = 0 if weight > self.best else self.stalled + 1
        self.best = max(self.best, weight)
        norm: i64 = 0
        for each in excess:
            norm += each * each
        gap = (known - self.constant) * _SCALE - weight
        if self.stalled >= _ROUNDS_FOR_A_STEP:
            self.step, self.stalled = self.step / 2, 0
        if not norm or gap <= 0:
            self.step = 0.0
            return
        change, most = self.step * float(gap) / float(norm), float(1 << 48)
        for node in range(self.size):
            price = float(self.prices[node]) + change * float(excess[node])
            self.prices[node] = int(max(min(price, most), -most))

    def _shortest(self) -> i64:
        """By Prim's algorithm. It leaves each node's number of edges, less 2, in `excess`."""
        size, costs, prices, excess = self.size, self.costs, self.prices, self.excess
        outside, distance, parent = self.outside, self.distance, self.parent
        weight: i64 = 0
        for node in range(size):
            outside[node], distance[node], excess[node] = size - 1 - node, _FAR, -2
            weight -= 2 * prices[node]
        newest: i64 = 1
        for left in range(size - 2, 0, -1):
            nearest: i64 = 0
            least: i64 = _FAR
            row, price = newest * size, prices[newest]
            for at in range(left):
                node = outside[at]
                cost = _SCALE * costs[row + node] + price + prices[node]
                if cost < distance[at]:
                    distance[at], parent[at] = cost, newest
                if distance[at] < least:
                    least, nearest = distance[at], at
            newest, weight = outside[nearest], weight + least
            excess[newest] += 1
            excess[parent[nearest]] += 1
            outside[nearest], distance[nearest] = outside[left - 1], distance[left - 1]
            parent[nearest] = parent[left - 1]
        ends = sorted([(int(_SCALE * costs[v] + prices[v]), int(v)) for v in range(1, size)])[:2]
        excess[0] = 0
        for dearness, end in ends:
            weight += prices[0] + dearness
            excess[end] += 1
        return weight
