"""The current solution, and the runs of `learn` on subproblems that move it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Final, final

from librt.random import Random

from ...core.model import Model
from ...lowering.builder import Infeasible
from ...runtime.clock import Clock
from ...runtime.errors import Declined
from ..learn.engine import Engine
from ..learn.network import Network
from ..protocol import Incumbent, Job
from .space import Space, work_of
from .subproblems import Subproblem

#: `learn` looks at its clock after so much work.
TICK: Final = 20_000
_WORK_TO_START: Final = 2000
_TICKS_TO_POST: Final = 40
_TICKS_TO_COMPLETE: Final = 10


class _Spent(Exception):
    pass


class _Ration(Clock):
    def __init__(self, whole: Clock) -> None:
        super().__init__()
        self.whole, self.ticks, self.most = whole, 0, -1

    def tick(self, progress: str | None = None) -> None:
        self.whole.tick()
        self.ticks += 1
        if self.ticks == self.most:
            raise _Spent


@final
class Repairs:
    """`values` has one for every lowered variable, and is empty until there is a solution."""

    def __init__(self, space: Space, seed: int) -> None:
        self.space, self.random = space, Random(seed % (1 << 62))
        self.values: list[int] = []
        self.cost = 0
        #: The best solution, from which the current one may have wandered.
        self.best: list[int] = []
        self.record = 0
        #: How far above the record it may wander; None while it is only to improve.
        self.leeway: int | None = None
        #: How often the solution has changed.
        self.version = 0
        #: Those of the last search.
        self.conflicts = 0
        #: Whether a search of the whole model has ended, so that nothing better is left.
        self.is_exhausted = False
        #: A guess at a solution, for as long as there is none.
        self.guess: dict[int, int] = {}
        self.blank = Model()

    def complete(self, given: dict[int, int]) -> bool:
        """Take a solution that has these values, if one is soon found, and matches the record."""
        space, version = self.space, self.version
        space.spend(len(given))
        if space.begin(self.record if self.values else None):
            if all([space.fix(x, value) for x, value in given.items()]) and space.settle():
                self.search(Subproblem(space, False), {}, _TICKS_TO_COMPLETE, self.record)
        return self.version > version

    def search(self, part: Subproblem, hint: dict[int, int], ticks: int, most: int) -> bool:
        """Move to the best solution that it finds in the part. `most` caps all but the first.

        It searches for so many ticks, and as many as posting took. True if it got to the end.
        """
        clock, self.conflicts = _Ration(self.space.clock), 0
        if part.trusted:  # A few primitives can unfold into far more than the whole model has.
            clock.most = _TICKS_TO_POST + 5 * ticks + len(self.space.uses) // 100
        try:
            part.post_the_rest()
            numbers = part.numbers
            job = Job(self.blank, clock, seed=1 + self.random.randrange(1 << 30))
            job.hint = {numbers[x]: value for x, value in hint.items() if x in numbers}
            if self.values:
                job.incumbent = Incumbent(None, most + 1)
            make: Callable[..., Network] = partial(Network, poll=clock.tick)
            engine = Engine(job, part.flat, make, False, None, True, len(part.flat.domains))
        except (Infeasible, Declined):
            return True
        except _Spent:
            self.space.spend(clock.ticks * TICK)
            return False
        engine.search.activity.guided = bool(job.hint)
        clock.most = 2 * clock.ticks + ticks
        best, finished = None, True
        try:
            if part.flat.cost is None:
                best = engine.first([])
            else:
                for values in engine.improvements():
                    best = values
        except (_Spent, Declined):
            finished = False
        self.space.spend(_WORK_TO_START + work_of(engine.store))
        self.conflicts = job.stats.get("conflicts", 0)
        if best is not None:
            self._take(part, best)
        return finished

    def _take(self, part: Subproblem, found: list[int]) -> None:
        space = self.space
        if not self.values:
            self.values = [int(space.lo(variable)) for variable in range(len(space.uses))]
        values = self.values
        for variable in space.unfixed:
            values[variable] = space.lo(variable)
        for variable, number in part.numbers.items():
            values[variable] = found[number]
        self.cost = 0 if space.flat.cost is None else values[space.flat.cost]
        self.version += 1
        if not self.best or self.cost <= self.record:
            self.best, self.record = values.copy(), self.cost

    def go_back(self) -> None:
        self.values, self.cost = self.best.copy(), self.record

    def ticks_in_a_turn(self) -> int:
        """For a local search: enough that to check and hand over a solution takes a small part."""
        return 6 + len(self.space.uses) // 200

    def holds(self, literal: int | None) -> bool:
        if literal is None:
            return True
        return self.values[literal] > 0 if literal >= 0 else self.values[~literal] < 1

    def shuffled(self, items: list[int], k: int) -> list[int]:
        """`k` of them at random, or all."""
        items, k = items.copy(), min(k, len(items))
        for place in range(k):
            other = self.random.randrange(place, len(items))
            items[place], items[other] = items[other], items[place]
        return items[:k]
