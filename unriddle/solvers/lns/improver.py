"""Picks the methods and bounds that suit a lowered model, and runs them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, final

from ...constraints.packing import NoOverlap2d
from ...constraints.permutations import Circuit
from ...lowering.flat import Flat, Native, kind
from ...lowering.provable import LARGEST
from ..events import Bound, Statistic
from ..protocol import Job, Values
from .choices import kinds_of_choices
from .jump import ViolationSearch
from .list_scheduling import ListScheduling
from .loads import load_bound
from .methods import Method
from .neighbourhoods import neighbourhoods
from .one_trees import OneTrees
from .prices import Priced
from .repairs import TICK, Repairs
from .restarts import Restarts
from .routes import route_methods, visits
from .shop_search import ShopSearch
from .skylines import Packing
from .space import Space
from .tasks import Schedule
from .tours import Tour
from .turns import Turns
from .windows import windows

_SPELLS: Final = 8  # A spell is this part of the work so far.
_SHORTEST_SPELL: Final = 3_000_000
_LEVELS: Final = 5  # The leeway doubles so many times, and then begins again.
_SHARE_FOR_BOUNDS: Final = 16  # One part in so many.


@final
class Improver:
    def __init__(self, job: Job, flat: Flat) -> None:
        self.job, self.space = job, Space(flat, len(job.model.variables), job.clock)
        self.repairs = repairs = Repairs(self.space, job.seed)
        repairs.guess = dict(job.hint)
        self.schedule = Schedule(self.space)
        natives = [each for each in flat.primitives if isinstance(each, Native)]
        self.tours = [Tour(self.space, each) for each in natives if kind(each) is Circuit]
        self.methods = self._methods([each for each in natives if kind(each) is NoOverlap2d])
        self.turns = Turns(self.methods)
        self.bound = 0 if flat.cost is None else int(self.space.lo(flat.cost))
        self.trees: list[tuple[Tour, OneTrees]] = []
        self.bounding = 0  # The work that bounds have had.
        self.record = self.spells = self.spell_ends = 0
        self.heard: Values | None = None
        job.translated()

    def _methods(self, packings: list[Native]) -> list[Method]:
        repairs, schedule = self.repairs, self.schedule
        stated = [variable.index for phase in self.job.model.phases for variable in phase.variables]
        choices = kinds_of_choices(self.space, stated)
        methods = [method for tour in self.tours for method in route_methods(repairs, tour)]
        if schedule.operations:
            if not packings:
                methods += [ListScheduling(repairs, schedule), ShopSearch(repairs, schedule)]
            elif len(packings) == 1:
                methods.append(Packing(repairs, packings[0]))
            roots = [x for unit in choices[0].units for x in unit] if choices else []
            methods += windows(repairs, schedule, roots)
        if not self.tours and all([each.native is None for each in schedule.resources]):
            methods.append(ViolationSearch(repairs))
        self.space.begin()
        methods += [method for each in choices for method in neighbourhoods(repairs, each)]
        methods += [Priced(repairs, each) for each in choices[:1]]
        return [*methods, Restarts(repairs, 0.3 if self.job.has_rivals else 1.0)]

    def solutions(self) -> Iterator[list[int]]:
        """Ever better ones, until it sees that there are no more."""
        repairs, space = self.repairs, self.space
        best: int | None = None
        self.job.report(Bound(self.bound))
        while not repairs.is_exhausted and (best is None or best > self.bound):
            if self._take_incumbent():
                best = repairs.record
            self._give_a_turn()
            self._set_leeway()
            if repairs.values and (best is None or repairs.record < best):
                best = repairs.record
                yield repairs.best[: self.space.declared]
            if repairs.values and self.bounding * _SHARE_FOR_BOUNDS <= space.work():
                self._tighten_bound()
            self.job.clock.tick()

    def _take_incumbent(self) -> bool:
        """Go on from a better solution that another back end has found."""
        known, repairs = self.job.incumbent, self.repairs
        values, cost = known.values, known.cost
        if values is None or cost is None or values is self.heard:
            return False
        self.heard = values
        is_better = not repairs.values or cost < repairs.record
        return is_better and repairs.complete(dict(enumerate(values)))

    def _give_a_turn(self) -> None:
        job, repairs, space, method = self.job, self.repairs, self.space, self.turns.next_method()
        record, had_one, began = repairs.record, bool(repairs.values), space.work()
        method.run()
        space.spend(200)
        gain = record - repairs.record if had_one else 0
        self.turns.note(method, gain, space.work() - began, space.work())
        if gain:
            name = f"gains by {method.name}"
            job.report(Statistic(name, job.stats.get(name, 0) + 1))
        elif repairs.values and not had_one:
            job.report(Statistic("first solution by", method.name))

    def _set_leeway(self) -> None:
        """Once gains have dried up, it wanders from the best, further and further, in spells."""
        repairs, work = self.repairs, self.space.work()
        if not repairs.values or repairs.record != self.record:
            self.record, self.spells, repairs.leeway = repairs.record, 0, None
            self.spell_ends = work + max(work // _SPELLS, _SHORTEST_SPELL)
        elif work > self.spell_ends:
            repairs.go_back()
            leeway = max(int(self.turns.usual_gain), 1) << self.spells % _LEVELS
            repairs.leeway = min(leeway, LARGEST)
            self.spells += 1
            self.spell_ends = work + max(work // _SPELLS, _SHORTEST_SPELL)

    def _tighten_bound(self) -> None:
        repairs, space, bound = self.repairs, self.space, self.bound
        began = space.work()
        if not self.bounding:
            self.trees = [(tour, OneTrees(tour)) for tour in self.tours if tour.is_priced]
            if self.schedule.resources and self.space.flat.cost is not None:
                bound = load_bound(self.schedule, repairs.record)
        for tour, trees in self.trees:
            length = tour.length(visits(tour, repairs.values))
            while space.work() < began + 5 * TICK and not trees.is_finished():
                trees.improve(length)
                space.spend(20 + (tour.size * tour.size >> 6))
                bound = max(bound, trees.bound() + tour.rest)
        self.trees = [each for each in self.trees if not each[1].is_finished()]
        self.bounding += 1 + int(space.work() - began)
        if bound > self.bound:
            self.bound = bound
            self.job.report(Bound(bound))
