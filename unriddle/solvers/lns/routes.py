"""The methods for a circuit."""

from __future__ import annotations

from typing import Final, final

from .clocks import Clocks, read_clocks
from .lin_kernighan import LinKernighan
from .methods import Method, Neighbourhood
from .repairs import TICK, Repairs
from .subproblems import Subproblem
from .timed_tours import TimedTour
from .tours import Tour

_PROMISE: Final = 400.0


def visits(tour: Tour, values: list[int]) -> list[int]:
    nodes = [0]
    while len(nodes) < tour.size:
        nodes.append(values[tour.successors[nodes[-1]]])
    return nodes


@final
class TourSearch(Method):
    """It knows only the costs, so its promise lasts while the whole model accepts its tours."""

    def __init__(self, repairs: Repairs, tour: Tour) -> None:
        super().__init__(repairs, "Lin-Kernighan")
        self.tour, self.search, self.promise = tour, LinKernighan(tour, repairs.random), _PROMISE
        self.cost: int | None = None
        self.has_begun = False

    def is_ready(self) -> bool:
        return bool(self.repairs.values) or not self.has_begun

    def run(self) -> None:
        repairs, search, length = self.repairs, self.search, self.search.length
        search.cycle.work = 0
        if is_new := not self.has_begun:
            search.start_from(search.nearest_neighbour())
        elif is_new := self.cost is None or repairs.record < self.cost:
            search.start_from(visits(self.tour, repairs.best))
        for turn in range(1, 1 + (repairs.ticks_in_a_turn() if self.has_begun else 1)):
            search.search(turn * TICK)
            self.space.spend(TICK)
        if is_new or search.length < length:
            accepted = self._propose(True) or (self.tour.is_symmetric and self._propose(False))
            self.note_proposal(accepted, _PROMISE)
        else:
            self.note_no_gain()
        self.has_begun, self.cost = True, repairs.record if repairs.values else None

    def _propose(self, forwards: bool) -> bool:
        cycle, successors = self.search.cycle, self.tour.successors
        given = {x: int(cycle.beside(node, forwards)) for node, x in enumerate(successors)}
        return self.repairs.complete(given)


@final
class TimedSearch(Method):
    """For a route whose nodes have windows, or precedences."""

    def __init__(self, repairs: Repairs, tour: Tour, clocks: Clocks) -> None:
        super().__init__(repairs, "annealing on a route")
        self.tour, self.search = tour, TimedTour(tour, clocks, repairs.random)
        self.promise = _PROMISE / 10
        self.cost: int | None = None

    def is_ready(self) -> bool:
        return True

    def run(self) -> None:
        repairs, search, successors = self.repairs, self.search, self.tour.successors
        if repairs.values and (self.cost is None or repairs.record < self.cost):
            search.start_from(visits(self.tour, repairs.best))
        search.work, best = 0, search.best
        for turn in range(1, 1 + repairs.ticks_in_a_turn()):
            search.anneal(turn * TICK)
            self.space.spend(TICK)
        if search.best is not best:
            given = {successors[search.best[at - 1]]: node for at, node in enumerate(search.best)}
            self.note_proposal(repairs.complete(given), _PROMISE / 10)
        else:
            self.note_no_gain()
        self.cost = repairs.record if repairs.values else None


class _Stretches(Neighbourhood):
    """A few stretches of the route. All else is left to follow, such as the times of arrival."""

    def __init__(self, repairs: Repairs, name: str, tour: Tour) -> None:
        super().__init__(repairs, name, tour.size)
        self.tour, self.promise = tour, 4.0

    def chosen(self, nodes: list[int], size: int) -> list[int]:
        """The places on the route whose arcs are freed."""
        random = self.repairs.random
        count = 1 + int(random.randrange(1 + size // 3) if random.randrange(2) else 0)
        starts = [int(random.randrange(len(nodes))) for _ in range(count)]
        return [start - step for start in starts for step in range(1 + size // count)]

    def restrict(self, part: Subproblem, size: int) -> list[int]:
        values, successors = self.repairs.values, self.tour.successors
        nodes = visits(self.tour, values)
        free = {successors[nodes[place % len(nodes)]] for place in self.chosen(nodes, size)}
        for successor in successors:
            if successor not in free:
                self.space.fix(successor, values[successor])
        self.space.settle()
        return sorted(free)


@final
class _Nearby(_Stretches):
    """The arcs into and out of the nodes near one, as in Shaw's "related" removal."""

    def chosen(self, nodes: list[int], size: int) -> list[int]:
        centre = int(self.repairs.random.randrange(len(nodes)))
        near = {centre, *[int(node) for node in self.tour.nearest(centre, 1 + size // 2)]}
        return [at - back for at, node in enumerate(nodes) if node in near for back in range(2)]


def route_methods(repairs: Repairs, tour: Tour) -> list[Method]:
    methods: list[Method] = [_Stretches(repairs, "stretches", tour)]
    if clocks := read_clocks(repairs.space, tour):
        methods.append(TimedSearch(repairs, tour, clocks))
    if tour.is_priced:
        methods += [TourSearch(repairs, tour), _Nearby(repairs, "nearby", tour)]
    return methods
