"""Plans by unrolling: a back end is asked for a plan of no moves, then of one, and so on."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from ...core.evaluator import Program
from ...core.model import Model
from ...core.replay import Replay
from ...core.spaces import StateSpace, states_of
from ...runtime.errors import Declined, LimitReached
from ...solvers.events import Bound, Event, Found, Statistic
from ...solvers.planning import Census, Planner, space_of
from ...solvers.protocol import Backend, Incumbent, Job, Values
from .closure import closure
from .timeline import Timeline

_HORIZON_TO_SIZE_UP = 4
_MOST_STARTS_TO_CLOSE = 2000
_MOST_STATES = 5_000_000
_SHARE_FOR_THE_CLOSURE = 0.25


class Unrolled(Planner):
    """An ordinary back end, which goes by its own name, at work on a state space."""

    def __init__(self, backend: Backend) -> None:
        self.backend, self.name, self.options = backend, backend.name, backend.options
        self.counts_without_listing = backend.counts_without_listing
        self.follows_search = backend.follows_search
        self.suits_large_models = backend.suits_large_models
        self._called = backend.label

    def unavailable(self) -> str | None:
        return self.backend.unavailable()

    def version(self) -> str:
        return self.backend.version()

    def self_checking(self) -> Backend:
        return Unrolled(self.backend.self_checking())

    def require(self, task: str) -> None:
        if not self.backend.complete:
            raise Declined("it cannot show that there is no shorter plan")
        self.backend.require(task)

    def abstains(self, model: Model) -> str | None:
        assert isinstance(model, StateSpace)
        timeline = Timeline(model)
        timeline.require(0, model.start_condition)
        while model.moves and timeline.horizon < _HORIZON_TO_SIZE_UP:
            timeline.extend()
        return self.backend.abstains(timeline.model)

    def improve(self, job: Job) -> Iterator[Values]:
        return _Horizons(self.backend, job).improving()

    def solutions(self, job: Job) -> Iterator[Values]:
        horizons = _Horizons(self.backend, job)
        for model in horizons.cheapest():
            yield from map(horizons.timeline.plan, self.backend.solutions(_about(job, model)))

    def count(self, job: Job) -> int:
        models = _Horizons(self.backend, job).cheapest()
        return sum(self.backend.count(_about(job, model)) for model in models)

    def sample(self, job: Job, k: int) -> list[Values]:
        horizons, rng = _Horizons(self.backend, job), random.Random(job.seed)
        parts = [_about(job, model) for model in horizons.cheapest()]
        counts = [self.backend.count(part) if parts[1:] else 1 for part in parts]
        shares = Counter(_weighted_choice(counts, rng) for _ in range(k if parts else 0))
        plans = [
            horizons.timeline.plan(values)
            for place, share in sorted(shares.items())
            for values in self.backend.sample(
                replace(parts[place], seed=rng.getrandbits(30)), share
            )
        ]
        rng.shuffle(plans)
        return plans

    def survey(self, job: Job, census: Census) -> None:
        def solutions(model: Model) -> Iterator[Values]:
            return self.backend.solutions(_about(job, model))

        space, seen = space_of(job), 0
        starts = islice(solutions(states_of(space, space.start_condition)), _MOST_STATES + 1)
        counts = Counter[int]()
        try:
            for cost, batch in closure(space, map(tuple, starts), solutions):
                if cost not in counts:
                    census.counts.update(counts)
                    counts.clear()
                counts[cost] += len(batch)
                job.report(Statistic("states", seen := seen + len(batch)))
                job.clock.tick(f"{seen:,} states, at cost {cost:,}")
                if seen > _MOST_STATES:
                    raise LimitReached(f"unrolling remembers only {_MOST_STATES:,} states")
                farthest = batch[0]
        except LimitReached as stop:
            raise stop.adding(f", after {seen:,} states") from None
        census.counts.update(counts)
        census.farthest = farthest if seen else None


class _Horizons:
    """One search, through ever longer horizons."""

    def __init__(self, backend: Backend, job: Job) -> None:
        self.backend, self.job, self.space = backend, job, space_of(job)
        self.replay, self.timeline = Replay(self.space), Timeline(self.space)
        self.goal, costs = self.space.goal_condition, {move.cost for move in self.space.moves}
        self.least, self.is_uniform = min(costs, default=1), len(costs) < 2
        self.timeline.require(0, self.space.start_condition)
        #: The least cost so far, and the models of the horizons that have a plan of that cost.
        self.best: int | None = None
        self.models: list[Model] = []
        #: No cheapest plan has more moves, since it passes no state twice.
        self.longest = math.prod(each.domain.size for each in self.space.variables) - 1
        self._closing, self._seconds_closing = self._close(), 0.0

    def cheapest(self) -> list[Model]:
        """Models whose solutions, together, are the cheapest plans."""
        for _ in self.improving(slack=0):
            pass
        return self.models

    def improving(self, slack: int = 1) -> Iterator[Values]:
        """Ever cheaper plans. With no `slack`, it goes on to those that only cost the same."""
        timeline = self.timeline
        if self._solve(states_of(self.space, self.goal)) is None:
            return
        while True:
            self._refuse_clashes()
            model, cost = timeline.ending(self.goal), timeline.cost
            if (values := self._best_of(model, slack)) is not None:
                (found,) = self.replay.objectives(plan := timeline.plan(values))
                if found != self.best:
                    self.best, self.models = found, []
                    yield plan
                self.models.append(model if self.is_uniform else model.restricted(cost == found))
            bound = (timeline.horizon + 1) * self.least
            if not self.space.moves or (self.best is not None and bound > self.best - slack):
                return
            self.job.report(Bound(bound))
            self._close_for_a_while()
            if timeline.horizon >= self.longest:
                return
            timeline.extend()
            self.job.report(Statistic("horizon", timeline.horizon))
            self.job.clock.tick(f"trying {timeline.horizon:,} moves")

    def _best_of(self, model: Model, slack: int) -> Values | None:
        if self.is_uniform or not self.timeline.horizon:
            return self._solve(model)
        cost, found = self.timeline.cost, list[Values]()
        model = model.restricted(True if self.best is None else cost <= self.best - slack)
        model.minimize(cost)

        def note(event: Event) -> None:
            if isinstance(event, Found):
                found.append(tuple(event.values))

        job = replace(_about(self.job, model), listener=note)
        for values in self.backend.improve(job):
            job.report(Found(values))
        measure = Program([cost], model.variables)
        return min(found, key=lambda values: measure.evaluate(values)[0] or 0, default=None)

    def _solve(self, model: Model) -> Values | None:
        return self.backend.solve(_about(self.job, model))

    def _refuse_clashes(self) -> None:
        for index, clash in self.timeline.clashes().items():
            if (values := self._solve(self.timeline.ending(clash))) is not None:
                self.replay.after(self.timeline.state(-1, values), index)

    def _close_for_a_while(self) -> None:
        clock, going = self.job.clock, True
        while going and self._seconds_closing <= _SHARE_FOR_THE_CLOSURE * clock.elapsed:
            began = clock.elapsed
            going = next(self._closing, False)
            self._seconds_closing += clock.elapsed - began

    def _close(self) -> Iterator[bool]:
        """Lowers `longest`, if it comes to the last state that a cheapest plan could pass."""

        def solutions(model: Model) -> Iterator[Values]:
            return self.backend.solutions(_about(self.job, model))

        space, seen, nearest = self.space, 0, math.inf
        is_goal = Program([self.goal], space.variables).holds
        try:
            listing: Any = solutions(states_of(space, space.start_condition))
            starts = [*map(tuple, islice(listing, _MOST_STARTS_TO_CLOSE + 1))]
            del listing
            if len(starts) > _MOST_STARTS_TO_CLOSE:
                return
            for cost, batch in closure(space, starts, solutions):
                if cost > nearest:
                    break
                if (seen := seen + len(batch)) > _MOST_STATES:
                    return
                nearest = cost if any(map(is_goal, batch)) else nearest
                yield True
        except Declined:  # It may still find a plan.
            return
        self.longest = 0 if nearest == math.inf else seen - 1


def _about(job: Job, model: Model) -> Job:
    """What a back end reports of one horizon is not true of the space."""
    return replace(job, model=model, incumbent=Incumbent(), listener=None, wanted=None)


def _weighted_choice(weights: list[int], rng: random.Random) -> int:
    """`random.choices` would round them."""
    rank = rng.randrange(sum(weights))
    for place, weight in enumerate(weights):
        if (rank := rank - weight) < 0:
            return place
    raise AssertionError
