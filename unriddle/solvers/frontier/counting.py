"""Counts one independent part of a model, and finds its solutions by rank."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from ...core.errors import Declined
from ...core.expressions import Variable
from .budget import Budget
from .expressions import ExpressionMachine, shape_of
from .layers import Layer, Moves, Sweep, Touch, Tracker, trace_back
from .machines import Machine
from .ordering import best_order
from .problem import MAX_VALUES, Item, Part, Problem
from .squaring import advance_by_squaring, runs_of
from .table import treatment_of


class PartCounter:
    def __init__(self, part: Part, problem: Problem, budget: Budget) -> None:
        self.part, self.problem, self.budget = part, problem, budget
        self.variables = part.variables
        self.history: list[tuple[dict[int, int], Moves]] = []
        self.final: dict[int, int] = {}
        self.machines: dict[Hashable, Machine] = {}
        self.layers: list[Layer] = []
        if part.items:
            self.variables = best_order(part, problem.domains, budget.clock).variables
            self._lay_out()

    def count(self, remember: bool = False) -> int:
        """With `remember`, the layers are kept for `fill`."""
        shown = [self._is_shown(variable) for variable in self.variables]
        if not self.part.items:
            return self.problem.domains[self.variables[0].index].size if shown[0] else 1
        self.budget.layers = len(self.layers)
        costs = sum(abs(i.weight) * (i.node.hi - i.node.lo) for i in self.part.items if i.weight)
        sweep = Sweep(costs.bit_length(), self.budget.poll)
        if any(shown) and not all(shown):
            return self._count_projections(sweep)
        total = None
        if len(self.part.items) == 1 and not remember:
            (machine,) = self.machines.values()
            total = machine.count_alone([layer.values for layer in self.layers], self.budget.poll)
        if total is None:
            total = self._count_paths(sweep, remember)
        return total if any(shown) else min(total, 1)

    def fill(self, ranks: list[int], solutions: list[list[int]]) -> None:
        """Write this part's solution of each rank into the matching list of values."""
        if not self.part.items:
            index = self.variables[0].index
            for rank, values in zip(ranks, solutions, strict=True):
                values[index] = self.problem.domains[index].nth(rank)
            return
        states = [next(iter(self.final))] * len(ranks)
        for variable, (counts, moves) in zip(self.variables[::-1], self.history[::-1], strict=True):
            sources = trace_back(counts, moves, set(states), self.budget.clock.tick)
            for at in self.budget.clock.ticking(range(len(ranks))):
                for earlier, value, ways in sources[states[at]]:
                    if ranks[at] < ways:
                        states[at], solutions[at][variable.index] = earlier, value
                        break
                    ranks[at] -= ways

    def _count_paths(self, sweep: Sweep, remember: bool) -> int:
        tick, counts = self.budget.clock.tick, {0: 1}
        plain = not remember and all(item.weight is None for item in self.part.items)
        runs = {run.start: run for run in runs_of(self.layers, tick)} if plain else {}
        while counts and sweep.layer < len(self.layers):
            run = runs.pop(sweep.layer, None)
            if (
                run
                and (landed := advance_by_squaring(sweep, self.layers, run, counts, tick))
                is not None
            ):
                counts, sweep.layer = landed, run.end
                continue
            moves = sweep.plan(self.layers[sweep.layer], counts, len(counts))
            if remember:
                self.history.append((counts, moves))
            counts = sweep.advance(counts, moves)
            sweep.layer += 1
            self.budget.widest = max(self.budget.widest, len(counts))
        self.final = counts
        return sum(counts.values())

    def _count_projections(self, sweep: Sweep) -> int:
        counts = {frozenset({0}): 1}
        for sweep.layer, layer in enumerate(self.layers):
            moves = sweep.plan(layer, (state for states in counts for state in states), len(counts))
            counts = sweep.advance_sets(counts, moves, layer.shown)
        return sum(counts.values())

    def _is_shown(self, variable: Variable) -> bool:
        return self.problem.shown is None or variable.index in self.problem.shown

    def _lay_out(self) -> None:
        clock, listed = self.budget.clock, dict[Any, list[int]]()
        for variable in clock.ticking(self.variables):
            if (domain := self.problem.domains[variable.index]) not in listed:
                if domain.size > MAX_VALUES:
                    raise Declined(
                        f"it tries every value, and {variable.name} has over {MAX_VALUES:,}"
                    )
                listed[domain] = list(domain)
            self.layers.append(Layer(listed[domain], self._is_shown(variable)))
        position = {variable.index: layer for layer, variable in enumerate(self.variables)}
        likenesses: dict[tuple[int, int], int] = {}
        for item in clock.ticking(self.part.items):
            variables = sorted(item.scope, key=lambda variable: position[variable.index])
            machine = self._machine(item, variables)
            tracker, before = Tracker(machine.step, machine.start, machine.costs), None
            for turn, variable in enumerate(clock.ticking(variables)):
                layer = position[variable.index]
                touches = self.layers[layer].touches
                likeness = likenesses.setdefault(
                    (id(machine), machine.likeness(turn)), len(likenesses)
                )
                touches.append(touch := Touch(tracker, turn, layer, len(touches), likeness))
                if before:
                    before.after, touch.before = touch, before
                before = touch

    def _machine(self, item: Item, variables: list[Variable]) -> Machine:
        node = item.node
        if item.weight is None and (own := treatment_of(node).machine(node, variables)):
            return self.machines.setdefault(id(node), own)
        if (shape := (shape_of(node, variables), item.weight)) not in self.machines:
            self.machines[shape] = ExpressionMachine(node, variables, item.weight)
        return self.machines[shape]
