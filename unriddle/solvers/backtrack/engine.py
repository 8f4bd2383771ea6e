"""Sets up propagation and search for one job."""

from __future__ import annotations

from collections.abc import Iterator

from ...core.errors import LimitReached
from ...core.events import Bound, Statistic
from ...lowering.flat import Flat
from ..protocol import Job
from .branching import Brancher, RandomSource, RouteBrancher, VariableBrancher
from .counting import Counter
from .network import Network
from .posting import post
from .search import Search, SearchStatistics
from .store import Var


class Engine:
    def __init__(self, job: Job, flat: Flat, select: str, follow_phases: bool) -> None:
        self.job = job
        self.flat = flat
        self.select = select
        self.phases = job.model.phases if follow_phases else []
        self.statistics = SearchStatistics()
        self.rng = RandomSource(job.seed)
        self.optimising: Search | None = None
        self.network = Network(flat, self._poll)
        self.store = self.network.store
        self.consistent = post(self.network, flat)
        self.declared = len(job.model.variables)
        self.shown = set(range(self.declared) if job.over is None else job.over)
        self.significance = flat.significance()
        job.translated()

    def first(self, assumed: list[tuple[int, int]]) -> list[int] | None:
        """A solution in which each (variable, value) holds. The store is left as it was."""
        if not self.consistent:
            return None
        store = self.store
        store.push()
        try:
            fixed = all([store.fix(store.vars[index], value) for index, value in assumed])
            if not fixed or not store.propagate():
                return None
            search = self._search(store.vars)
            if not self.phases:
                search.restarting()
            return self._values() if search.advance() else None
        finally:
            store.unwind()
            self.rng.randomising = False
            self._report()

    def solutions(self) -> Iterator[list[int]]:
        """Every solution; or with an objective, each one that improves on the last."""
        try:
            if not self.consistent:
                return
            search = self._search(self.store.vars)
            if self.flat.cost is not None:
                self.job.report(Bound(int(self.store.vars[self.flat.cost].lo)))
                search.minimising(self.store.vars[self.flat.cost])
                self.optimising = search
                self._heed_incumbent()
                if not self.phases:
                    search.restarting()
            while search.advance():
                yield self._values()
        finally:
            self._report()

    def count(self, caching: bool) -> int:
        if not self.consistent:
            return 0
        try:
            if caching:
                return Counter(self.store, self.shown, self._search, self.statistics).count()
            return self._search(self.store.vars).count()
        except LimitReached as stop:
            # A part's solutions are the whole's only if the other parts have some.
            stop.found = 0 if caching else self.statistics.solutions
            raise
        finally:
            self._report()

    def _search(self, variables: list[Var]) -> Search:
        """A search over these variables: those that are shown, and then a witness for the rest."""
        branchers: list[Brancher] = []
        for shown in True, False:
            group = [
                var for var in variables if (var.index in self.shown) == shown and var.size > 1
            ]
            if not group:
                continue
            members = set(group)
            for phase in self.phases:
                asked = [self.store.vars[variable.index] for variable in phase.variables]
                asked = [var for var in asked if var in members]
                branchers.append(
                    VariableBrancher(asked, phase.select, phase.choose, shown, self.rng, False)
                )
            for tour in self.network.tours:
                if all([var.size == 1 or var in members for var in tour.successors]):
                    branchers.append(RouteBrancher(tour, shown, self.rng))
            group.sort(key=lambda var: -self.significance.get(var.index, 0))
            branchers.append(VariableBrancher(group, self.select, "min", shown, self.rng, True))
        return Search(self.store, branchers, self.rng, self.statistics)

    def _values(self) -> list[int]:
        variables = self.store.vars
        return [int(variables[index].lo) for index in range(self.declared)]

    def _report(self) -> None:
        self.job.report(Statistic("nodes", int(self.statistics.nodes)))

    def _poll(self) -> None:
        self.job.clock.tick(f"{int(self.statistics.nodes):,} nodes")
        self._heed_incumbent()

    def _heed_incumbent(self) -> None:
        cost = self.job.incumbent.cost
        if self.optimising is not None and cost is not None:
            self.optimising.must_beat(cost)
