"""The cheapest plans of a state space, by Dijkstra's algorithm on plain Python functions."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

State: TypeAlias = tuple[Any, ...]
#: A start, and the index of each move.
Plan: TypeAlias = tuple[State, tuple[int, ...]]
#: For each move that a state allows: its index, its cost and where it leads.
Successors: TypeAlias = Callable[[State], Iterable[tuple[int, int, State]]]


class TooManyStates(Exception):
    pass


class ShortestPaths:
    """`costs` has the least cost of each state that can be reached, the cheapest first."""

    def __init__(self, starts: Iterable[State], successors: Successors, most: int) -> None:
        self.costs: dict[State, int] = {}
        #: The last step of each cheapest way to a state. A start has none.
        self.arrivals: dict[State, list[tuple[State, int]]] = {}
        queue: list[Any] = [(0, number, start, []) for number, start in enumerate(starts)]
        number = len(queue)
        while queue:
            cost, _, state, arrival = heapq.heappop(queue)
            if state not in self.costs:
                if len(self.costs) == most:
                    raise TooManyStates
                self.costs[state], self.arrivals[state] = cost, []
                for index, price, after in successors(state):
                    number += 1  # States with named values have no order.
                    heapq.heappush(queue, (cost + price, number, after, [(state, index)]))
            if cost == self.costs[state]:
                self.arrivals[state] += arrival

    def plans(self, is_goal: Callable[[State], Any]) -> Iterator[Plan]:
        goals = [state for state in self.costs if is_goal(state)]
        for goal in goals:
            if self.costs[goal] == self.costs[goals[0]]:
                yield from self._plans_to(goal)

    def _plans_to(self, state: State) -> Iterator[Plan]:
        if not self.arrivals[state]:
            yield state, ()
        for before, index in self.arrivals[state]:
            for start, moves in self._plans_to(before):
                yield start, (*moves, index)
