"""Puts the questions about a state space to a back end that knows nothing of moves."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ...core.model import Model
from ...core.spaces import StateSpace
from ...runtime.errors import Declined, LimitReached
from ...solvers.events import Statistic
from ...solvers.planning import Census, Planner, space_of
from ...solvers.protocol import Backend, Job, Values
from .closure import Closure
from .horizons import Horizons
from .timeline import Timeline, about

_HORIZON_TO_SIZE_UP = 4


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
        return Horizons(self.backend, job).improving()

    def solutions(self, job: Job) -> Iterator[Values]:
        horizons = Horizons(self.backend, job)
        for model in horizons.cheapest():
            yield from map(horizons.timeline.plan, self.backend.solutions(about(job, model)))

    def count(self, job: Job) -> int:
        models = Horizons(self.backend, job).cheapest()
        return sum(self.backend.count(about(job, model)) for model in models)

    def sample(self, job: Job, k: int) -> list[Values]:
        horizons, rng = Horizons(self.backend, job), random.Random(job.seed)
        parts = [about(job, model) for model in horizons.cheapest()]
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
        closure, farthest = Closure(self.backend, space_of(job)), None
        try:
            while layer := closure.next_layer(job):
                farthest, seen = layer[0], len(closure.ways)
                census.counts[cost := closure.ways[farthest].cost] = len(layer)
                job.report(Statistic("states", seen))
                job.clock.tick(f"{seen:,} states, at cost {cost:,}")
        except LimitReached as stop:
            raise stop.adding(f", after {len(closure.ways):,} states") from None
        census.farthest = farthest


def _weighted_choice(weights: list[int], rng: random.Random) -> int:
    """`random.choices` would round them."""
    rank = rng.randrange(sum(weights))
    for place, weight in enumerate(weights):
        if (rank := rank - weight) < 0:
            return place
    raise AssertionError
