"""Choosing what to try next."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from .. import strategies
from ..strategies import AT_MOST, EQUALS, WIDEST_ENUMERATED, Strategy, branch
from .network import Tour
from .store import Cell, Store, Var


@final
class Decision:
    """`var <kind> value`, and later its negation. `shown` is false if it only seeks a witness."""

    def __init__(self, var: Var) -> None:
        self.var = var
        self.kind: i64 = EQUALS
        self.value: i64 = 0
        self.shown = True

    def apply(self, store: Store) -> bool:
        if self.kind == EQUALS:
            return store.fix(self.var, self.value)
        if self.kind == AT_MOST:
            return store.at_most(self.var, self.value)
        return store.at_least(self.var, self.value)

    def refute(self, store: Store) -> bool:
        if self.kind == EQUALS:
            return store.remove(self.var, self.value)
        if self.kind == AT_MOST:
            return store.at_least(self.var, self.value + 1)
        return store.at_most(self.var, self.value - 1)


class Brancher:
    def __init__(self, shown: bool) -> None:
        self.shown = shown

    def decide(self, store: Store, decision: Decision) -> bool:
        """Fill in the decision; False if all of its variables are fixed."""
        raise NotImplementedError


@final
class VariableBrancher(Brancher):
    """Picks a variable by one of SELECTIONS and a value by one of CHOICES.

    A `free` one is the engine's own, which may halve wide domains and vary after a restart.
    """

    def __init__(self, variables: list[Var], strategy: Strategy, shown: bool, free: bool) -> None:
        super().__init__(shown)
        self.variables = vec[Var]([var for var in variables if var.size > 1])
        self.strategy = strategy
        self.free = free
        self.first_open = Cell(0)

    def decide(self, store: Store, decision: Decision) -> bool:
        variables, strategy = self.variables, self.strategy
        end: i64 = len(variables)
        first = self.first_open.value
        while first < end and variables[first].size == 1:
            first += 1
        if first != self.first_open.value:
            store.write(self.first_open, first)
        if first == end:
            return False
        best = variables[first]
        if not strategy.in_order:
            least = self._rank(best)
            compared: i64 = 0
            for place in range(first + 1, end):
                if variables[place].size > 1:
                    if strategy.weighted:
                        if _fails_more(variables[place], best):
                            best = variables[place]
                    elif (rank := self._rank(variables[place])) < least:
                        best, least = variables[place], rank
                    compared += 1
                    if compared == strategies.MOST_VARIABLES_COMPARED and self.free:
                        end = place
                        break
            store.spend(end - first)
        self._choose(store, best, decision)
        return True

    def _rank(self, var: Var) -> i64:
        strategy = self.strategy
        if strategy.by_size:
            return strategy.by_size * var.size
        if strategy.by_regret:
            return strategy.by_regret * (var.after(var.lo) - var.lo)
        return strategy.by_lo * var.lo + strategy.by_hi * var.hi

    def _choose(self, store: Store, var: Var, decision: Decision) -> None:
        choose = self.strategy.choose
        if self.free and var.size > WIDEST_ENUMERATED:
            choose = strategies.SPLIT
        elif self.free and store.rng.randomising:
            choose = strategies.RANDOM
        drawn = store.rng.below(var.size) if choose == strategies.RANDOM else 0
        kind, value = branch(choose, var.lo, var.hi, var.size, drawn)
        decision.var, decision.kind, decision.value = var, kind, value
        if kind == strategies.NTH:
            dense = var.size > var.hi - var.lo or var.size > WIDEST_ENUMERATED
            decision.kind = EQUALS
            decision.value = var.after(var.lo + value - 1) if dense else var.values()[value]


def _fails_more(var: Var, rival: Var) -> bool:
    """For its size."""
    return min(var.size, 1 << 24) * rival.failures < min(rival.size, 1 << 24) * var.failures


@final
class RouteBrancher(Brancher):
    """Extends one path of a tour to the node with the fewest onward moves: Warnsdorff's rule."""

    def __init__(self, tour: Tour, shown: bool) -> None:
        super().__init__(shown)
        self.tour = tour
        # A node that leads everywhere stands for a path's ends; it is the first to be left.
        sizes = [int(var.size) for var in tour.successors]
        entries = [int(var.size) for var in tour.predecessors]
        hub = max(range(len(sizes)), key=lambda node: max(sizes[node], entries[node]))
        is_hub = max(sizes[hub], entries[hub]) == len(sizes) - 1
        self.hub: i64 = hub if is_hub else -1
        self.end = Cell(hub if is_hub else sizes.index(min(sizes)))

    def decide(self, store: Store, decision: Decision) -> bool:
        tour = self.tour
        if tour.joins.value == tour.size or store.stalled.value:
            return False
        node = self.end.value
        while tour.successors[node].size == 1:
            node = tour.successors[node].lo
        store.write(self.end, node)
        var = tour.successors[node]
        fewest: i64 = tour.size + 1
        ties: i64 = 0
        head = var.lo
        while head <= var.hi:
            ways = tour.size if head == self.hub else tour.predecessors[head].size
            ties = 1 if ways < fewest else ties + (1 if ways == fewest else 0)
            if ways < fewest or (
                ways == fewest and store.rng.randomising and not store.rng.below(ties)
            ):
                fewest, decision.value = ways, head
            head = var.after(head)
        decision.var = var
        decision.kind = EQUALS
        return True
