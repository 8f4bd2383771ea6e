"""The default: picks a back end from the task and the model's shape.

A back end that starts at once gets a short turn before one that is slow to start but stronger.
Whichever answers is named in the result.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

from ..core.clock import Clock
from ..core.errors import Declined, LimitReached
from ..core.evaluator import Program
from ..core.events import Statistic
from ..core.model import Model
from . import registry
from .protocol import Assumptions, Backend, Job, Oracle, Values

T = TypeVar("T")

_GLANCE = 0.1
_FEW_VARIABLES = 1000
_SHORT_TURN = 1.0
_LONG_TURN = 15.0


class Turn(NamedTuple):
    backend: Backend
    seconds: float = math.inf


class Auto(Backend):
    name = "auto"
    summary = "Picks one of the others"
    projects = True
    counts_without_listing = True
    delegates = True

    def abstains(self, model: Model) -> str:
        return "it would only repeat another"

    def solve(self, job: Job) -> Values | None:
        return _first_answer(job, _searchers(job, "solve"), lambda turn, part: turn.solve(part))

    def count(self, job: Job) -> int:
        return _first_answer(job, _counters(job, "count"), lambda turn, part: turn.count(part))

    def sample(self, job: Job, k: int) -> list[Values]:
        return _first_answer(job, _counters(job, "sample"), lambda turn, part: turn.sample(part, k))

    def incremental(self, job: Job) -> Oracle:
        oracles: dict[str, tuple[Oracle, Clock]] = {}

        def ask(backend: Backend, part: Job, assumed: Assumptions) -> Values | None:
            if backend.name not in oracles:
                oracles[backend.name] = backend.incremental(part), part.clock
            oracle, clock = oracles[backend.name]
            clock.deadline = part.clock.deadline
            return oracle(assumed)

        def turns() -> Iterator[Turn]:
            backtrack, sat, cpsat = map(registry.backend, ("backtrack", "sat", "cpsat"))
            # What a SAT solver learns from one hard question answers the next, so it keeps the job.
            if "sat" not in oracles:
                yield Turn(backtrack, _GLANCE + _reading_time(job.model))
            yield from map(Turn, (sat, cpsat, backtrack))

        return lambda assumed: _first_answer(
            job, turns(), lambda backend, part: ask(backend, part, assumed)
        )

    def ranges_over_optima(self, job: Job, task: str) -> bool:
        return (
            task != "list"
            and not registry.specialists(job.model)
            and registry.backend("frontier").suits(job)
        )

    def for_pieces(self, job: Job, task: str) -> Backend | None:
        """A specialist takes only the whole, and a piece would cost `frontier` nearly as much."""
        if any(task in each.tasks for each in registry.specialists(job.model)):
            return None
        if task == "count" and registry.backend("frontier").suits(job):
            return None
        return registry.backend("backtrack")

    def solutions(self, job: Job) -> Iterator[Values]:
        def begin(backend: Backend, part: Job) -> tuple[Values | None, Iterator[Values]]:
            listing = iter(backend.solutions(part))
            first = next(listing, None)
            part.clock.deadline = job.clock.deadline  # Once it has begun, it must finish.
            return first, listing

        first, rest = _first_answer(job, _searchers(job, "list"), begin)
        if first is not None:
            yield first
            yield from rest

    def improve(self, job: Job) -> Iterator[Values]:
        cost = job.model.cost
        assert cost is not None
        measure, model = Program([cost], job.model.variables), job.model
        for backend, part, forgive in _turns(job, _searchers(job, "optimise")):
            try:
                for values in backend.improve(part.about(model)):
                    yield values
                    model = job.model.copy()
                    model.add(cost < measure.evaluate(values)[0])
            except (Declined, LimitReached) as stop:
                forgive(stop)
            else:
                return


def _searchers(job: Job, task: str) -> Iterator[Turn]:
    model, backtrack, cpsat = job.model, registry.backend("backtrack"), registry.backend("cpsat")
    reading = _reading_time(model)
    yield from _specialists(job, task)
    yield Turn(backtrack, (_LONG_TURN if model.phases else _SHORT_TURN) + reading)
    if not model.phases and job.clock.remaining > 3 * _LONG_TURN:
        yield Turn(cpsat, _LONG_TURN + reading)
        yield Turn(backtrack, _LONG_TURN + reading)
    yield Turn(cpsat)
    yield Turn(backtrack)


def _counters(job: Job, task: str) -> Iterator[Turn]:
    backtrack, frontier = registry.backend("backtrack"), registry.backend("frontier")
    if job.model.objective is None:
        yield from _specialists(job, task)
    # A seed must give the same draws on any machine, so sampling never takes timed turns.
    if (
        task == "count"
        and job.model.objective is None
        and len(job.model.variables) < _FEW_VARIABLES
    ):
        yield Turn(backtrack, _GLANCE)
    if frontier.suits(job):
        yield Turn(frontier)
    if job.model.objective is None:
        yield Turn(backtrack)


def _specialists(job: Job, task: str) -> Iterator[Turn]:
    origin = job.model.origin
    if job.over is None and origin and origin.unaltered(job.model):
        yield from (Turn(each) for each in registry.specialists(job.model) if task in each.tasks)


def _reading_time(model: Model) -> float:
    hidden = sum(len(structure.variables) for structure in model.structures)
    return (len(model.variables) + len(model.rules) + 10 * hidden) / 10_000


def _turns(
    job: Job, turns: Iterator[Turn]
) -> Iterator[tuple[Backend, Job, Callable[[Exception], None]]]:
    """Each back end with its share of the job, and a function that re-raises a final failure."""
    failures: list[Exception] = []
    for backend, seconds in turns:
        if backend.unavailable():
            continue

        def forgive(stop: Exception, timed: bool = seconds < math.inf) -> None:
            if isinstance(stop, LimitReached) and not (timed and job.clock.remaining):
                raise stop
            failures.append(stop)

        share = seconds if seconds == math.inf else min(seconds, job.clock.remaining / 2)
        job.report(Statistic("solver", backend.label))
        yield backend, replace(job, clock=job.clock.within(share)), forgive
    raise failures[-1]


def _first_answer(job: Job, turns: Iterator[Turn], ask: Callable[[Backend, Job], T]) -> T:
    for backend, part, forgive in _turns(job, turns):
        try:
            return ask(backend, part)
        except (Declined, LimitReached) as stop:
            forgive(stop)
    raise AssertionError
