"""Counting by splitting a problem into independent parts and remembering their counts."""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import Final, final

from .branching import Decision, RandomSource, VariableBrancher
from .search import Search, SearchStatistics
from .store import RETIRED, Propagator, Store, Var

_MOST_CACHED_NUMBERS: Final = 30_000_000
# A node here costs about this many of plain search's, which splitting and caching must win back.
_OVERHEAD: Final = 20


@final
class _Part:
    """Open variables that constraints link, with all that their count depends on."""

    def __init__(self, variables: list[Var], key: tuple[int, ...]) -> None:
        self.variables = variables
        self.key = key


@final
class Counter:
    """`searcher` makes a plain search over some variables, for when this does not pay."""

    def __init__(
        self,
        store: Store,
        shown: set[int],
        searcher: Callable[[list[Var]], Search],
        statistics: SearchStatistics,
    ) -> None:
        self.store = store
        self.shown = shown
        self.searcher = searcher
        self.statistics = statistics
        self.involved: list[list[Propagator]] = [[] for _ in store.vars]
        for propagator in store.propagators:
            for var in propagator.scope:
                self.involved[var.index].append(propagator)
        self.cache: dict[tuple[int, ...], tuple[int, int]] = {}
        self.cached_numbers = 0
        self.branchings = 0
        self.spared = 0
        self.trial = 300 + 20 * len(store.vars)

    def count(self) -> int:
        # Each generator yields the variables that it needs counted, so depth costs no recursion.
        stack = [self._product(self.store.vars)]
        answer = 0
        next(stack[0])
        while stack:
            try:
                inner = self._product(stack[-1].send(answer))
            except StopIteration as finished:
                stack.pop()
                answer = finished.value
            else:
                next(inner)
                stack.append(inner)
        return answer

    def _product(self, variables: list[Var]) -> Generator[list[Var], int, int]:
        yield []
        if self.store.stalled.value:  # Parts and their keys rely on finished propagation.
            return self.searcher(variables).count()
        total = 1
        for part in self._parts(variables):
            shown = [var for var in part.variables if var.index in self.shown]
            if not part.key:
                total *= int(part.variables[0].size) if shown else 1
            elif part.key in self.cache:
                count, branchings = self.cache[part.key]
                total *= count
                self.spared += branchings
            elif not shown or self.branchings > self.trial + self.spared // _OVERHEAD:
                total *= self.searcher(part.variables).count()
            else:
                before, count = self.branchings + self.spared, 0
                decision = self._decision(shown)
                for first in True, False:
                    self.store.push()
                    self.statistics.nodes += 1
                    made = decision.apply(self.store) if first else decision.refute(self.store)
                    if made and self.store.propagate():
                        count += yield part.variables
                    self.store.pop()
                # Plain search would have needed a node for each solution, at the least.
                effort = max(self.branchings + self.spared - before, count)
                self.spared = before + effort - self.branchings
                self._remember(part.key, count, effort)
                total *= count
            if total == 0:
                break
        return total

    def _decision(self, variables: list[Var]) -> Decision:
        self.branchings += 1
        decision = Decision(variables[0])
        brancher = VariableBrancher(variables, "first_fail", "min", True, RandomSource(0), True)
        brancher.decide(self.store, decision)
        return decision

    def _remember(self, key: tuple[int, ...], count: int, effort: int) -> None:
        self.cached_numbers += len(key) + count.bit_length() // 32 + 30
        if self.cached_numbers > _MOST_CACHED_NUMBERS:
            self.cache.clear()
            self.cached_numbers = 0
        self.cache[key] = count, effort

    def _parts(self, variables: list[Var]) -> list[_Part]:
        parts = []
        placed: set[Var] = set()
        used: set[Propagator] = set()
        for seed in variables:
            if seed.size == 1 or seed in placed:
                continue
            placed.add(seed)
            members, links = [seed], []
            for member in members:
                for propagator in self.involved[member.index]:
                    if propagator.state != RETIRED and propagator not in used:
                        used.add(propagator)
                        self.store.spend(10 * propagator.arity)
                        if not propagator.entailed():
                            links.append(propagator)
                            for var in propagator.scope:
                                if var.size > 1 and var not in placed:
                                    placed.add(var)
                                    members.append(var)
            members.sort(key=_index)
            parts.append(_Part(members, _key(self.store, members, links) if links else ()))
        return parts


def _index(var: Var) -> int:
    return var.index


def _key(store: Store, variables: list[Var], links: list[Propagator]) -> tuple[int, ...]:
    key = [len(variables)]
    for var in variables:
        key.append(var.index)
        if var.small:
            key.append(var.bits)
        else:
            key += [int(var.lo), int(var.hi), int(var.size)]
            if var.size <= var.hi - var.lo:
                store.spend(4 * min(var.size, 4096))
                key += var.values() if var.size < 4096 else var.missing()
    for propagator in links:
        length = len(key)
        propagator.residue(key)
        key += [len(key) - length, int(propagator.number)]
    return tuple(key)
