"""One pass along a graph, never backtracking. Compiled, since a random tour takes millions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

RANDOM: Final = 0
LEAST_ACCESSIBLE: Final = 1
LOOKAHEAD: Final = 2
LEAST_ELIMINATING: Final = 3


@final
class Walker:
    """`neighbours` are in the order that breaks ties. `end` is kept for last, unless it is -1."""

    def __init__(self, neighbours: list[list[int]], end: int, rule: int, seed: int) -> None:
        self.size: i64 = len(neighbours)
        entering: list[list[int]] = [[] for _ in neighbours]
        for node, out in enumerate(neighbours):
            for head in out:
                entering[head].append(node)
        self.neighbours = vec[vec[i64]]([vec[i64](out) for out in neighbours])
        self.entering = vec[vec[i64]]([vec[i64](tails) for tails in entering])
        self.end: i64 = end
        self.rule: i64 = rule
        self.rng = Random(seed % (1 << 62))
        self.visited_in = vec[i64]([0] * len(neighbours))
        self.run: i64 = 0
        self.path = vec[i64]([0] * len(neighbours))
        self.options = vec[i64]([0] * len(neighbours))
        self.legal: Callable[[list[int]], bool] | None = None

    def walk(self, start: i64) -> i64:
        """How many nodes were visited before there was no step left."""
        self.run += 1
        node = start
        length: i64 = 0
        while True:
            self.visited_in[node] = self.run
            self.path[length] = node
            length += 1
            count = self._gather(node, length)
            if count == 0:
                return length
            node = (
                self.options[self.rng.randrange(count)]
                if self.rule == RANDOM
                else self._best(count)
            )

    def visits(self, length: i64) -> list[int]:
        return [int(self.path[step]) for step in range(length)]

    def _gather(self, node: i64, length: i64) -> i64:
        count: i64 = 0
        legal = self.legal
        for head in self.neighbours[node]:
            if self.visited_in[head] != self.run and (head != self.end or length == self.size - 1):
                if legal is None or legal([*self.visits(length), int(head)]):
                    self.options[count] = head
                    count += 1
        return count

    def _best(self, count: i64) -> i64:
        best = self.options[0]
        for place in range(1, count):
            node = self.options[place]
            arcs = self.entering if self.rule == LEAST_ELIMINATING else self.neighbours
            gain = self._unvisited(arcs[best]) - self._unvisited(arcs[node])
            if gain == 0 and self.rule == LOOKAHEAD:
                gain = self._tightest_onward(best) - self._tightest_onward(node)
            if gain > 0:
                best = node
        return best

    def _unvisited(self, nodes: vec[i64]) -> i64:
        count: i64 = 0
        for node in nodes:
            if self.visited_in[node] != self.run:
                count += 1
        return count

    def _tightest_onward(self, node: i64) -> i64:
        least = self.size
        for head in self.neighbours[node]:
            if self.visited_in[head] != self.run:
                least = min(least, self._unvisited(self.neighbours[head]))
        return least
