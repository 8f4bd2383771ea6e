"""Counting by splitting a problem into independent parts and remembering their counts."""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import Any, Final, cast, final

from ..strategies import Strategy
from .branching import Decision, VariableBrancher
from .cover_search import CoverSearch
from .search import Search
from .store import RETIRED, Propagator, Store, Var
from .tallies import Count, check_values

_MOST_CACHED_NUMBERS: Final = 30_000_000
_FEW_SOLUTIONS: Final = 256
_FAILURES_FOR_A_BRANCHING: Final = 100


class DoesNotPay(Exception):
    """A counter that is `on_trial` has got to the end of that with little to show."""


@final
class Counter:
    """`searcher` makes a plain search over some variables, for when this does not pay.

    It is given `trial` branchings. After that, each must spare plain search `overhead` nodes.
    """

    def __init__(
        self,
        store: Store,
        shown: set[int],
        asked: set[int],
        leading: set[int],
        searcher: Callable[[list[Var]], Search | CoverSearch],
        trial: int,
        overhead: int,
    ) -> None:
        self.store = store
        self.shown = shown
        self.asked = asked
        self.leading = leading
        self.searcher = searcher
        self.involved: list[list[Propagator]] = [[] for _ in store.vars]
        for propagator in store.propagators:
            for var in propagator.scope:
                self.involved[var.index].append(propagator)
        self.cache: dict[tuple[int, ...], tuple[Count, int]] = {}
        self.cached_numbers = 0
        self.branchings = 0
        self.spared = 0
        self.trial = trial
        self.overhead = overhead
        self.on_trial = False

    def count(self) -> Count:
        # Each generator yields the variables that it needs counted, so depth costs no recursion.
        stack = [self._product(self.store.vars)]
        answer: Any = None
        while stack:
            try:
                variables = stack[-1].send(answer)
            except StopIteration as finished:
                stack.pop()
                answer = finished.value
            else:
                stack.append(self._product(variables))
                answer = None
        return cast(Count, answer)

    def _product(self, variables: list[Var]) -> Generator[list[Var], Count, Count]:
        if self.store.stalled.value:  # Parts and their keys rely on finished propagation.
            return self._listed(variables)
        whole, factors = Count(1), list[Count]()
        for members, key in self._parts(variables):
            shown = [var for var in members if var.index in self.shown]
            if not key:
                count = self._free(members[0]) if shown else Count(1)
            elif key in self.cache:
                count, branchings = self.cache[key]
                self.spared += branchings
            elif not shown or self.branchings > self.trial + self.spared // self.overhead:
                if self.on_trial and self.branchings < 2 * self.trial:
                    raise DoesNotPay
                count = self._listed(members)
            elif not self.store.depth and (few := self._if_few(members)) is not None:
                count = few
            else:
                before, count = self.branchings + self.spared, Count(0)
                decision = self._decision(shown)
                for first in True, False:
                    self.store.push()
                    self.store.nodes += 1
                    made = decision.apply(self.store) if first else decision.refute(self.store)
                    if made and self.store.propagate():
                        branch = yield members
                        count.total += branch.total
                        count.add(branch, 1)
                    self.store.pop()
                # Plain search would have needed a node for each solution, at the least.
                effort = max(self.branchings + self.spared - before, count.total)
                self.spared = before + effort - self.branchings
                self._remember(key, count, effort)
            if not count.total:
                return count
            whole.total *= count.total
            factors.append(count)
        if self.asked:
            for count in factors:
                whole.add(count, whole.total // count.total)
            for var in variables:
                if var.size == 1 and var.index in self.asked:
                    whole.marginals[var.index] = {int(var.lo): whole.total}
        return whole

    def _free(self, var: Var) -> Count:
        count = Count(var.size)
        if var.index in self.asked:
            check_values(var.size)
            count.marginals[var.index] = dict.fromkeys(var.values(), 1)
        return count

    def _listed(self, variables: list[Var]) -> Count:
        return self.searcher(variables).count([var for var in variables if var.index in self.asked])

    def _if_few(self, variables: list[Var]) -> Count | None:
        """Few solutions have little to share, and plain search finds them far more quickly."""
        search = self.searcher(variables)
        if not isinstance(search, Search):
            return None
        asked = [var for var in variables if var.index in self.asked]
        return search.count_if_few(asked, _FEW_SOLUTIONS, _FAILURES_FOR_A_BRANCHING * self.trial)

    def _decision(self, variables: list[Var]) -> Decision:
        self.branchings += 1
        variables = [var for var in variables if var.index in self.leading] or variables
        decision = Decision(variables[0])
        brancher = VariableBrancher(variables, Strategy("first_fail", "min"), True, True)
        brancher.decide(self.store, decision)
        return decision

    def _remember(self, key: tuple[int, ...], count: Count, effort: int) -> None:
        tallies = sum([4 + len(counts) for counts in count.marginals.values()])
        self.cached_numbers += len(key) + (count.total.bit_length() // 32 + 8) * (tallies + 4)
        if self.cached_numbers > _MOST_CACHED_NUMBERS:
            self.cache.clear()
            self.cached_numbers = 0
        self.cache[key] = count, effort

    def _parts(self, variables: list[Var]) -> list[tuple[list[Var], tuple[int, ...]]]:
        """Open variables that constraints link, with a key of all that a count depends on."""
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
            parts.append((members, _key(self.store, members, links) if links else ()))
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
