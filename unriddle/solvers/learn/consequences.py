"""What follows from some premises, and from which of them.

Premises and targets are the views of Booleans, and all hold in some one solution. A *core* lists
the places of premises that are enough for a target.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from ...lowering.flat import Flat
from ...lowering.views import TRUE
from .network import Network
from .posting import network_for
from .redundant import Redundant
from .search import REFUTED, SOLVED, Search

#: For each core, the places of the targets that it gives.
Findings: TypeAlias = dict[tuple[int, ...], list[int]]


class Consequences:
    """Each of `listed` is a variable and a value, whose literal is at that place in `literals`.

    Each of `links` is (switch, x, y): where the switch is 1, x and y lose the same values.
    """

    def __init__(
        self,
        flat: Flat,
        listed: list[tuple[int, int]],
        links: list[tuple[int, int, int]],
        poll: Callable[[], None],
    ) -> None:
        make = partial(Network, poll=poll, multiples=False)  # What a hint sees must not change.
        network = network_for(flat, make, poll, None)
        assert network is not None, "propagation ruled out a solution"
        self.literals = [network.equals(variable, value) for variable, value in listed]
        for switch, x, y in links:
            on = network.equals(switch, 1)
            for value in flat.domains[x]:
                one, other = network.equals(x, value), network.equals(y, value)
                network.clause([on ^ 1, one, other ^ 1])
                network.clause([on ^ 1, one ^ 1, other])
        self.store, self.search = network.store, Search(network, [], TRUE)
        self.settle()
        self.prepare()

    def prepare(self) -> None:
        """The last step of setting up, for a subclass."""

    def settle(self) -> None:
        consistent = self.store.propagate()
        assert consistent, "propagation ruled out a solution"


class ByPropagation(Consequences):
    """It learns nothing, so each finding costs what it would cost anyone."""

    def prepare(self) -> None:
        # These would make light of hard patterns. One that seems to be queued is never run.
        for propagator in self.store.propagators:
            if isinstance(propagator, Redundant):
                propagator.queued = True

    def propagated(self, premises: list[int], targets: list[int]) -> Findings:
        """The targets that propagation makes true."""
        store, analysis = self.store, self.search.analysis
        store.backtrack(0)
        for view in premises:  # All before any is propagated, or some would pass for consequences.
            store.decide(view, 1)
        self.settle()
        found: Findings = {}
        for place, view in enumerate(targets):
            if store.lo[view] > 0:
                levels = analysis.levels_behind(view, 1)
                found.setdefault(_core(levels, len(premises)), []).append(place)
        return found

    def probed(self, premises: list[int], targets: list[int]) -> Findings:
        """Those too whose denial leads propagation to a conflict."""
        store, found = self.store, self.propagated(premises, targets)
        for place, view in enumerate(targets):
            if store.lo[view] < 1:
                store.decide(view ^ 1, 1)
                if not store.propagate():
                    levels = self.search.analysis.levels_behind_conflict()
                    found.setdefault(_core(levels, len(premises)), []).append(place)
                store.backtrack(len(premises))
        return found


class BySearch(Consequences):
    def searched(self, premises: list[int], targets: list[int], conflicts: int) -> Findings:
        """The targets whose denial is refuted within so many conflicts."""
        search, store = self.search, self.store
        search.retract(0)
        for view in premises:
            search.assume(view, 1)
        found: Findings = {}
        may_follow = [True] * len(targets)
        for place, view in enumerate(targets):
            if not may_follow[place]:
                continue
            search.retract(len(premises))
            search.assume(view ^ 1, 1)
            status = search.run(conflicts)
            if status == REFUTED:
                levels = [each + 1 for each in search.core()]
                found.setdefault(_core(levels, len(premises)), []).append(place)
            elif status == SOLVED:
                for later in range(place + 1, len(targets)):
                    if store.lo[targets[later]] < 1:
                        may_follow[later] = False
        return found


def _core(levels: list[int], premises: int) -> tuple[int, ...]:
    return tuple(sorted([level - 1 for level in levels if level <= premises]))
