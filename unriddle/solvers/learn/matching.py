"""All-different by matching. See Régin, "A filtering algorithm for constraints of difference"."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...lowering.views import FALSE
from .redundant import Redundant
from .store import HUGE, Store

_UNKNOWN: Final = -1
_TOO_LONG: Final = -2
# A removal with a longer reason than this would spoil the clauses that are learnt from it.
_MOST_LITERALS: Final = 100


@final
class Matching(Redundant):
    """A *Hall set* is k variables with only k values between them, which no other can then take.

    Variable a *leads to* b if it could take the value that b is matched with. What a variable
    leads to, directly or not, is a Hall set unless that includes a spare value.
    """

    def __init__(self, takers: list[dict[int, int]], values: int) -> None:
        """For each variable, the literal of each of its values, which are numbered from 0."""
        super().__init__()
        count = len(takers)
        self.values = vec[vec[i64]]([vec[i64](list(each)) for each in takers])
        self.literals = vec[vec[i64]]([vec[i64](list(each.values())) for each in takers])
        self.value = vec[i64]([-1] * count)  # The one that it is matched with.
        self.chosen = vec[i64]([FALSE] * count)  # That value's literal.
        self.holder = vec[i64]([-1] * values)
        self.visit: i64 = 0
        self.visited = vec[i64]([0] * count)
        self.queue = vec[i64]([0] * count)
        self.came_from = vec[i64]([0] * count)
        self.came_by = vec[i64]([0] * count)
        self.reached: i64 = 0
        # For Tarjan's algorithm.
        self.preorder = vec[i64]([0] * count)
        self.numbered: i64 = 0
        self.component = vec[i64]([0] * count)
        self.stack = vec[i64]([0] * count)
        self.height: i64 = 0
        self.reason = vec[i64]([0] * count)
        self.has_spare = vec[bool]([False] * count)
        self.leads_out = vec[bool]([False] * count)  # To a Hall set that it is not part of.

    def filter(self, store: Store) -> bool:
        count = len(self.chosen)
        for variable in range(count):
            if store.lo[self.chosen[variable] ^ 1] > 0 and self.value[variable] >= 0:
                self.holder[self.value[variable]] = self.value[variable] = -1
            self.preorder[variable], self.component[variable] = 0, -1
            self.reason[variable], self.leads_out[variable] = _UNKNOWN, False
        for variable in range(count):
            if self.value[variable] < 0 and not self._augment(store, variable):
                return store.conclude(FALSE, 1, self, self._because_hall_set(store, HUGE))
        self.numbered = 0
        for variable in range(count):
            if not self.preorder[variable] and store.lo[self.chosen[variable]] < 1:
                self._find_components(store, variable)
        for variable in range(count):
            if self.leads_out[variable] and not self._leave_hall_sets(store, variable):
                return False
        return True

    def _leave_hall_sets(self, store: Store, variable: i64) -> bool:
        values, literals = self.values[variable], self.literals[variable]
        for place in range(len(values)):
            other = self.holder[values[place]]
            if other < 0 or store.lo[literals[place] ^ 1] > 0 or self.has_spare[other]:
                continue
            if self.component[other] != self.component[variable]:
                note = self._reason_for(store, other)
                if note != _TOO_LONG and not store.infer(literals[place] ^ 1, 1, self, note):
                    return False
        return True

    def _reason_for(self, store: Store, member: i64) -> i64:
        """The note for why its Hall set is one, which the whole of its component shares."""
        component = self.component[member]
        if self.reason[component] == _UNKNOWN:
            self._augment(store, member)
            start = self._because_hall_set(store, _MOST_LITERALS)
            self.reason[component] = _TOO_LONG if start < 0 else store.note_since(start)
        return self.reason[component]

    def _augment(self, store: Store, first: i64) -> bool:
        """Match it by way of a spare value. Failing that, `queue` has all that it leads to."""
        self.visit += 1
        self.queue[0], self.visited[first], self.reached = first, self.visit, 1
        explored: i64 = 0
        while explored < self.reached:
            variable = self.queue[explored]
            values, literals = self.values[variable], self.literals[variable]
            explored += 1
            store.work += len(values) >> 1
            for place in range(len(values)):
                if store.lo[literals[place] ^ 1] > 0:
                    continue
                if (other := self.holder[values[place]]) < 0:
                    self._match(variable, place, first)
                    return True
                if self.visited[other] != self.visit:
                    self.visited[other], self.queue[self.reached] = self.visit, other
                    self.came_from[other], self.came_by[other] = variable, place
                    self.reached += 1
        return False

    def _match(self, variable: i64, place: i64, first: i64) -> None:
        while True:
            self.value[variable] = value = self.values[variable][place]
            self.chosen[variable], self.holder[value] = self.literals[variable][place], variable
            if variable == first:
                return
            variable, place = self.came_from[variable], self.came_by[variable]

    def _because_hall_set(self, store: Store, most: i64) -> i64:
        """The variables in `queue` can take no values but those that they hold. -1 if too long."""
        start = store.top
        for at in range(self.reached):
            values, literals = self.values[self.queue[at]], self.literals[self.queue[at]]
            store.work += len(values) >> 1
            for place in range(len(values)):
                other = self.holder[values[place]]
                outside = other < 0 or self.visited[other] != self.visit
                if outside and store.root[literals[place] ^ 1] < 1:
                    store.because(literals[place] ^ 1, 1)
        if (store.top - start) >> 1 > most:
            store.top = start
            return -1
        for at in range(self.reached):
            store.hint(self.queue[at])
        return start

    def _find_components(self, store: Store, variable: i64) -> i64:
        """Returns the least preorder number that it leads to on the stack."""
        self.numbered += 1
        self.preorder[variable] = lowest = self.numbered
        bottom, spare = self.height, False
        self.stack[bottom] = variable
        self.height += 1
        values, literals = self.values[variable], self.literals[variable]
        store.work += 2 + len(values)
        self.has_spare[variable] = False
        for place in range(len(values)):
            if store.lo[literals[place] ^ 1] > 0:
                continue
            if (other := self.holder[values[place]]) < 0:
                spare = True
                continue
            if not self.preorder[other]:
                lowest = min(lowest, self._find_components(store, other))
            elif self.component[other] < 0:
                lowest = min(lowest, self.preorder[other])
            if self.has_spare[other]:
                spare = True
            elif self.component[other] >= 0:
                self.leads_out[variable] = True
        self.has_spare[variable] = spare
        while lowest == self.preorder[variable] and self.height > bottom:
            self.height -= 1
            member = self.stack[self.height]
            self.component[member], self.has_spare[member] = variable, spare
        return lowest
