"""Gives turns to the methods that suit a model, the more to those that have gained of late.

See Laborie and Godard, "Self-adapting large neighborhood search". Turns are measured in work, and
never in seconds, so a seed gives the same solutions in the same order.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import sqrt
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
from .routes import route_methods, visits
from .shop_search import ShopSearch
from .skylines import Packing
from .space import Space
from .subproblems import Subproblem
from .tasks import Schedule
from .tours import Tour
from .windows import windows

_SHARE_FOR_GAINS: Final = 3.0  # Beside that for promise.
_MEMORY: Final = 0.15  # Gains fade over this part of the work so far.
_LEAST_MEMORY: Final = 500_000.0
_SPELLS: Final = 8  # A spell is this part of the work so far.
_SHORTEST_SPELL: Final = 3_000_000
_LEVELS: Final = 5
_MOST_REWARD: Final = 20.0
_FEW_VARIABLES: Final = 2000
_SHARE_FOR_BOUNDS: Final = 16  # One part in so many.


@final
class _WholeSearch(Method):
    """`learn` tries the whole model, for longer each time. After a solution, that is rare."""

    def __init__(self, repairs: Repairs, promise: float) -> None:
        super().__init__(repairs, "restarts")
        self.ticks, self.promise = 5, promise

    def is_ready(self) -> bool:
        return not self.repairs.values or len(self.space.unfixed) < _FEW_VARIABLES

    def run(self) -> None:
        repairs = self.repairs
        self.space.begin()
        hint = repairs.guess if not repairs.values and repairs.random.randrange(2) else {}
        repairs.is_exhausted = repairs.search(
            Subproblem(self.space, False), hint, self.ticks, repairs.record - 1
        )
        self.ticks, self.promise = self.ticks * 3 // 2, 0.2 if repairs.values else self.promise


@final
class Improver:
    def __init__(self, job: Job, flat: Flat) -> None:
        self.job, self.space = job, Space(flat, len(job.model.variables), job.clock)
        self.repairs = repairs = Repairs(self.space, job.seed)
        repairs.guess = dict(job.hint)
        self.schedule = schedule = Schedule(self.space)
        natives = [each for each in flat.primitives if isinstance(each, Native)]
        self.tours = [Tour(self.space, each) for each in natives if kind(each) is Circuit]
        self.trees: list[tuple[Tour, OneTrees]] = []
        stated = [variable.index for phase in job.model.phases for variable in phase.variables]
        choices = kinds_of_choices(self.space, stated)
        self.methods: list[Method] = []
        for tour in self.tours:
            self.methods += route_methods(repairs, tour)
        if schedule.operations:
            roots = [x for unit in choices[0].units for x in unit] if choices else []
            if packings := [each for each in natives if kind(each) is NoOverlap2d]:
                self.methods += [Packing(repairs, packings[0])] if len(packings) == 1 else []
            else:
                self.methods += [ListScheduling(repairs, schedule), ShopSearch(repairs, schedule)]
            self.methods += windows(repairs, schedule, roots)
        if not self.tours and all([each.native is None for each in schedule.resources]):
            self.methods.append(ViolationSearch(repairs))
        self.space.begin()
        for each in choices:
            self.methods += neighbourhoods(repairs, each)
        self.methods += [Priced(repairs, each) for each in choices[:1]]
        self.methods.append(_WholeSearch(repairs, 0.3 if job.has_rivals else 1.0))
        self.bound = int(self.space.lo(flat.cost)) if flat.cost is not None else 0
        self.bounding, self.usual_gain = 0, 0.0
        self.record = self.spells = self.spell_ends = 0
        promises = sum([each.promise for each in self.methods])
        for method in self.methods:
            method.due = TICK * promises / (method.promise or 1.0)
        self.methods[-1].due *= 1 + len(flat.primitives) / 500  # Its first turn posts them all.
        self.heard: Values | None = None
        job.translated()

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
        return (not repairs.values or cost < repairs.record) and repairs.complete(
            dict(enumerate(values))
        )

    def _give_a_turn(self) -> None:
        """Stride scheduling, as in the portfolio."""
        repairs, space = self.repairs, self.space
        ready = [each for each in self.methods if each.promise and each.is_ready()]
        ready = ready or self.methods[-1:]
        chosen = min(ready, key=lambda each: (each.due, -each.promise))
        cost, had_one, began = repairs.record, bool(repairs.values), space.work()
        chosen.run()
        space.spend(200)
        work = float(space.work() - began)
        memory = max(_MEMORY * float(space.work()), _LEAST_MEMORY)
        for each in self.methods:
            each.gain *= memory / (memory + work)
            each.work *= memory / (memory + work)
        chosen.work += work
        if repairs.values and not had_one:
            self.job.report(Statistic("first solution by", chosen.name))
        elif repairs.record < cost:
            # Early gains are far the largest, and would outweigh the rest for too long.
            gain = float(cost - repairs.record)
            self.usual_gain = sqrt(gain * (self.usual_gain or gain))
            chosen.gain += min(gain / self.usual_gain, _MOST_REWARD)
            name = f"gains by {chosen.name}"
            self.job.report(Statistic(name, self.job.stats.get(name, 0) + 1))
        rates = {each: each.gain / (each.work + memory / 50) for each in ready}
        share = chosen.promise / (sum([each.promise for each in ready]) or 1.0)
        fresh = min(sum([each.gain for each in ready]), 1.0)  # Or old gains would rule for ever.
        share += _SHARE_FOR_GAINS * fresh * rates[chosen] / (sum(rates.values()) + 1e-12)
        now, chosen.due = chosen.due, chosen.due + work / (share + 1e-6)
        for each in self.methods:
            each.due = max(each.due, now)

    def _set_leeway(self) -> None:
        """Once gains have dried up, it wanders from the best, further and further, in spells."""
        repairs, work = self.repairs, self.space.work()
        if not repairs.values or repairs.record != self.record:
            self.record, self.spells, repairs.leeway = repairs.record, 0, None
            self.spell_ends = work + max(work // _SPELLS, _SHORTEST_SPELL)
        elif work > self.spell_ends:
            repairs.go_back()
            leeway = max(int(self.usual_gain), 1) << self.spells % _LEVELS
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
            nodes = visits(tour, repairs.values)
            length = sum(
                [int(tour.costs[nodes[at - 1] * tour.size + x]) for at, x in enumerate(nodes)]
            )
            while space.work() < began + 5 * TICK and not trees.is_finished():
                trees.improve(length)
                space.spend(20 + (tour.size * tour.size >> 6))
                bound = max(bound, trees.bound() + tour.rest)
        self.trees = [each for each in self.trees if not each[1].is_finished()]
        self.bounding += 1 + int(space.work() - began)
        if bound > self.bound:
            self.bound = bound
            self.job.report(Bound(bound))
