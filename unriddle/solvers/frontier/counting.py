"""Sweeps one independent part of a model: for its count, marginals or solutions by rank."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...core.expressions import Variable
from .arcs import Arcs
from .budget import Budget
from .layers import COST, Layer, Sweep
from .layout import layers_for, values_to_try
from .ordering import best_order
from .problem import Part, Problem
from .squaring import advance_by_squaring, runs_of


class PartCounter:
    def __init__(self, part: Part, problem: Problem, budget: Budget) -> None:
        self.part, self.problem, self.budget = part, problem, budget
        self.variables = part.variables
        if part.items:
            self.variables = best_order(part, problem.domains, budget.clock).variables
        self.shown = [*map(problem.is_shown, self.variables)]
        self.has_costs = any(item.role == COST for item in part.items)
        self.projects = any(self.shown) and not all(self.shown)
        #: For each layer: the ways to each state before it, its values, and its arcs.
        self.history: list[tuple[list[int], list[int], Arcs]] = []
        self.total = 0

    def count(self, remember: bool = False) -> int:
        """With `remember`, the layers are kept for `fill` and `marginals`."""
        if not self.part.items:
            self.total = self.problem.domains[self.variables[0].index].size
        elif remember or self.has_costs or self.projects:
            ways = [1]
            for layer, arcs in self._arcs():
                self.history += [(ways, layer.values, arcs)] * remember
                ways = arcs.forward(ways, self.budget.poll)
            self.total = sum(ways)
        else:
            self.total = self._count_by_squaring()
        return self.total if any(self.shown) else min(self.total, 1)

    def generating_function(self, one: Any, unit: int) -> Any:
        """For the sum of this part's amounts. The part has some solution."""
        ways = [one]
        for _, arcs in self._arcs():
            ways = arcs.forward_weighted(ways, unit, self.budget.poll)
        return ways[0]

    def marginals(self) -> Iterator[tuple[Variable, dict[int, int]]]:
        """For each shown variable, how many of this part's solutions give it each value."""
        if not self.part.items:
            (variable,) = self.variables
            values = values_to_try(variable, self.problem.domains[variable.index])
            yield variable, dict.fromkeys(values, 1)
        onward = [1]
        while self.history:
            ways, values, arcs = self.history.pop()
            counts, self.budget.layer = [0] * len(values), len(self.history)
            onward = arcs.backward(ways, onward, counts, self.budget.poll)
            counts[0] = self.total - sum(counts)
            if self.shown[len(self.history)]:
                yield self.variables[len(self.history)], dict(zip(values, counts, strict=True))

    def fill(self, ranks: list[int], solutions: list[list[int]]) -> None:
        """Write this part's solution of each rank into the matching list of values."""
        if not self.part.items:
            index = self.variables[0].index
            for rank, solution in zip(ranks, solutions, strict=True):
                solution[index] = self.problem.domains[index].nth(rank)
            return
        states, clock = [0] * len(ranks), self.budget.clock
        for variable, layer in zip(self.variables[::-1], self.history[::-1], strict=True):
            ways, values, arcs = layer
            entering = arcs.into(set(states), clock.tick)
            for at in clock.ticking(range(len(ranks))):
                for source, place in entering[states[at]]:
                    if ranks[at] < ways[source]:
                        states[at], solutions[at][variable.index] = source, values[place]
                        break
                    ranks[at] -= ways[source]

    def _arcs(self) -> Iterator[tuple[Layer, Arcs]]:
        """Each layer's, with one path for each optimal solution or each projection of one."""
        (sweep, layers), poll = self._start(), self.budget.poll
        costs, sets = [0], [frozenset({0})]
        for number, layer in enumerate(layers):
            sources, arcs = sweep.states.size, self._advance(sweep, layers, number)
            if self.has_costs:
                arcs, costs = arcs.cheapest(costs, poll)
            if self.projects:
                arcs, sets = arcs.between_sets(sets, sources, layer.shown, poll)
            yield layer, arcs
            if not arcs.targets:
                return

    def _count_by_squaring(self) -> int:
        (sweep, layers), tick = self._start(), self.budget.clock.tick
        runs = {run.start: run for run in runs_of(layers, tick)}
        ways, number = [1], 0
        while ways and number < len(layers):
            run = runs.pop(number, None)
            if run and (landed := advance_by_squaring(sweep, layers, run, ways, tick)) is not None:
                ways, number = landed, run.end
            else:
                ways = self._advance(sweep, layers, number).forward(ways, self.budget.poll)
                number += 1
        return sum(ways)

    def _start(self) -> tuple[Sweep, list[Layer]]:
        self.budget.layers = len(self.variables)
        layers = layers_for(self.part, self.variables, self.problem)
        return Sweep(self.budget.poll), layers

    def _advance(self, sweep: Sweep, layers: list[Layer], number: int) -> Arcs:
        self.budget.layer = number
        arcs = sweep.advance(layers[number])
        self.budget.widest = max(self.budget.widest, arcs.targets)
        return arcs
