"""Choosing what to try next."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...core.model import CHOICES, SELECTIONS
from .store import Cell, Store, Var
from .tours import Tour

EQUALS: Final = 0
AT_MOST: Final = 1
AT_LEAST: Final = 2

_INPUT_ORDER: Final = 0
_FIRST_FAIL: Final = 1
_ANTI_FIRST_FAIL: Final = 2
_SMALLEST: Final = 3
_LARGEST: Final = 4
_MAX_REGRET: Final = 5

_MIN: Final = 0
_MAX: Final = 1
_MEDIAN: Final = 2
_SPLIT: Final = 3
_REVERSE_SPLIT: Final = 4
_RANDOM: Final = 5

# Looking at every open variable of a huge model would make one descent take quadratic time.
_MOST_VARIABLES_COMPARED: Final = 2000
# A wider domain is halved, so that propagation can discard its values in bulk.
_WIDEST_ENUMERATED: Final = 1024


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


@final
class RandomSource:
    """A small seeded generator. Search uses it only while `randomising`, after a restart."""

    def __init__(self, seed: int) -> None:
        self.state: i64 = seed % 2147483646 + 1
        self.randomising = False

    def below(self, sides: i64) -> i64:
        self.state = self.state * 48271 % 2147483647
        return self.state % sides


class Brancher:
    def __init__(self, shown: bool, rng: RandomSource) -> None:
        self.shown = shown
        self.rng = rng

    def decide(self, store: Store, decision: Decision) -> bool:
        """Fill in the decision; False if all of its variables are fixed."""
        raise NotImplementedError


@final
class VariableBrancher(Brancher):
    """Picks a variable by one of SELECTIONS and a value by one of CHOICES.

    A `free` one is the engine's own, which may halve wide domains and vary after a restart.
    """

    def __init__(
        self,
        variables: list[Var],
        select: str,
        choose: str,
        shown: bool,
        rng: RandomSource,
        free: bool,
    ) -> None:
        super().__init__(shown, rng)
        self.variables = vec[Var]([var for var in variables if var.size > 1])
        self.select: i64 = SELECTIONS.index(select)
        self.choose: i64 = CHOICES.index(choose)
        self.free = free
        self.first_open = Cell(0)

    def decide(self, store: Store, decision: Decision) -> bool:
        variables = self.variables
        end: i64 = len(variables)
        first = self.first_open.value
        while first < end and variables[first].size == 1:
            first += 1
        if first != self.first_open.value:
            store.write(self.first_open, first)
        if first == end:
            return False
        best = variables[first]
        if self.select != _INPUT_ORDER:
            compared: i64 = 0
            for place in range(first + 1, end):
                if variables[place].size > 1:
                    if self._prefers(variables[place], best):
                        best = variables[place]
                    compared += 1
                    if compared == _MOST_VARIABLES_COMPARED and self.free:
                        end = place
                        break
            store.spend(end - first)
        self._choose(best, decision)
        return True

    def _prefers(self, var: Var, rival: Var) -> bool:
        if self.select == _FIRST_FAIL:
            return var.size < rival.size
        if self.select == _ANTI_FIRST_FAIL:
            return var.size > rival.size
        if self.select == _SMALLEST:
            return var.lo < rival.lo
        if self.select == _LARGEST:
            return var.hi > rival.hi
        if self.select == _MAX_REGRET:
            return var.after(var.lo) - var.lo > rival.after(rival.lo) - rival.lo
        return min(var.size, 1 << 24) * rival.failures < min(rival.size, 1 << 24) * var.failures

    def _choose(self, var: Var, decision: Decision) -> None:
        choose = self.choose
        if self.free and var.size > _WIDEST_ENUMERATED:
            choose = _REVERSE_SPLIT if choose == _MAX else _SPLIT
        elif self.free and self.rng.randomising:
            choose = _RANDOM
        decision.var = var
        decision.kind = EQUALS
        middle = var.lo + ((var.hi - var.lo) >> 1)
        if choose == _MIN:
            decision.value = var.lo
        elif choose == _MAX:
            decision.value = var.hi
        elif choose == _SPLIT:
            decision.kind, decision.value = AT_MOST, middle
        elif choose == _REVERSE_SPLIT:
            decision.kind, decision.value = AT_LEAST, middle + 1
        else:
            place = (var.size - 1) >> 1 if choose == _MEDIAN else self.rng.below(var.size)
            dense = var.size > var.hi - var.lo or var.size > _WIDEST_ENUMERATED
            decision.value = var.after(var.lo + place - 1) if dense else var.values()[place]


@final
class RouteBrancher(Brancher):
    """Extends one path of a tour to the node with the fewest onward moves: Warnsdorff's rule."""

    def __init__(self, tour: Tour, shown: bool, rng: RandomSource) -> None:
        super().__init__(shown, rng)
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
                ways == fewest and self.rng.randomising and not self.rng.below(ties)
            ):
                fewest, decision.value = ways, head
            head = var.after(head)
        decision.var = var
        decision.kind = EQUALS
        return True
