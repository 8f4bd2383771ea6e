"""Finds linear constraints that contradict each other round a cycle, as in x < y < x.

Propagation would find it too, but by moving bounds a step at a time across the whole range. Each
inequality bounds the difference of two of its terms, and a contradiction is then a negative cycle
in the graph of those differences, which the Bellman-Ford algorithm finds.
"""

from __future__ import annotations

from collections import deque
from typing import Final, final

from .flat import Flat, Linear

#: Bounds chase each other quickly enough across a range of up to this many values.
VAST: Final = 1 << 20
_MOST_VAST_TERMS: Final = 6
_RELAXATIONS_PER_EDGE: Final = 30


@final
class Differences:
    """A node is a variable times a weight. An edge from b to a says that a <= b + length."""

    def __init__(self) -> None:
        self.nodes: dict[tuple[int, int], int] = {}
        self.edges: list[list[tuple[int, int]]] = []

    def add_inequality(self, terms: list[tuple[int, int, int, int]], bound: int) -> None:
        """The sum of the terms, each (weight, variable, lo, hi), is at most `bound`."""
        slack = bound - sum(min(weight * lo, weight * hi) for weight, _, lo, hi in terms)
        vast = [
            (weight, variable, min(weight * lo, weight * hi))
            for weight, variable, lo, hi in terms
            if hi - lo >= VAST
        ]
        if len(vast) > _MOST_VAST_TERMS:
            return
        for weight, variable, least in vast:
            for other_weight, other, other_least in vast:
                if other != variable:
                    head, tail = self._node(weight, variable), self._node(-other_weight, other)
                    self.edges[tail].append((head, slack + least + other_least))

    def has_negative_cycle(self) -> bool:
        """It may miss one, so as to take no more than linear time."""
        count = len(self.edges)
        distance, parent, queued = [0] * count, [-1] * count, [True] * count
        queue, relaxations = deque(range(count)), 0
        budget = _RELAXATIONS_PER_EDGE * sum(len(out) for out in self.edges)
        while queue and budget > 0:
            tail: int = queue.popleft()
            queued[tail] = False
            budget -= len(self.edges[tail])
            for head, length in self.edges[tail]:
                if distance[tail] + length < distance[head]:
                    distance[head], parent[head] = distance[tail] + length, tail
                    relaxations += 1
                    if relaxations % count == 0 and _has_cycle(parent):
                        return True
                    if not queued[head]:
                        queued[head] = True
                        queue.append(head)
        return _has_cycle(parent)

    def _node(self, weight: int, variable: int) -> int:
        node = self.nodes.setdefault((weight, variable), len(self.nodes))
        if node == len(self.edges):
            self.edges.append([])
        return node


def _has_cycle(parent: list[int]) -> bool:
    """Any cycle among the edges that gave the distances is a negative one."""
    reached_from = [-1] * len(parent)
    for start in range(len(parent)):
        node = start
        while node >= 0 and reached_from[node] < 0:
            reached_from[node] = start
            node = parent[node]
        if node >= 0 and reached_from[node] == start:
            return True
    return False


def contradict_each_other(flat: Flat) -> bool:
    """Whether the linear constraints that must hold form a negative cycle."""
    domains, differences = flat.domains, Differences()
    if not any(domain.hi - domain.lo >= VAST for domain in domains):
        return False
    for linear in flat.primitives:
        if isinstance(linear, Linear) and linear.literal is None and linear.relation != "!=":
            for sign in [1] if linear.relation == "<=" else [1, -1]:
                terms = [
                    (sign * linear.weights[place], v, domains[v].lo, domains[v].hi)
                    for place, v in enumerate(linear.variables)
                ]
                differences.add_inequality(terms, sign * linear.bound)
    return differences.has_negative_cycle()
