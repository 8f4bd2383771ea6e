"""Lets any back end take a state space. One that knows nothing of moves gets it unrolled."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import TypeVar

from ...core.model import Model
from ...core.spaces import StateSpace, require_no_moves
from ...runtime.errors import Declined
from ...solvers import registry
from ...solvers.planning import Census, Planner
from ...solvers.protocol import Backend, Job, Values
from ...solvers.specialists import Specialist

T = TypeVar("T")


def suited_to(model: Model, backend: Backend) -> Backend:
    """The back end, in a form that takes this model."""
    if not isinstance(model, StateSpace) or backend.takes_spaces:
        return backend
    if isinstance(backend, Specialist):
        require_no_moves(model, "@specialist")
    return _ExploringFirst(backend) if backend.delegates else _unrolled(backend)


def _unrolled(backend: Backend) -> Planner:
    from .unrolled import Unrolled  # Late: few runs need it.

    return Unrolled(backend)


class _ExploringFirst(Planner):
    """What `auto` does with a space: it unrolls only one whose states cannot be explored."""

    delegates = True

    def __init__(self, backend: Backend) -> None:
        self.backend, self.name, self._called = backend, backend.name, backend.label

    def abstains(self, model: Model) -> str | None:
        return self.backend.abstains(model)

    def improve(self, job: Job) -> Iterator[Values]:
        return self._ask(job, lambda planner: _begun(planner.improve(job)))

    def solutions(self, job: Job) -> Iterator[Values]:
        return self._ask(job, lambda planner: _begun(planner.solutions(job)))

    def count(self, job: Job) -> int:
        return self._ask(job, lambda planner: planner.count(job))

    def sample(self, job: Job, k: int) -> list[Values]:
        return self._ask(job, lambda planner: planner.sample(job, k))

    def survey(self, job: Job, census: Census) -> None:
        def afresh(planner: Planner) -> None:
            census.counts.clear()
            planner.survey(job, census)

        self._ask(job, afresh)

    def _ask(self, job: Job, question: Callable[[Planner], T]) -> T:
        explorer = registry.backend(registry.EXPLORER)
        assert isinstance(explorer, Planner)
        try:
            job.stats["solver"] = explorer.label
            return question(explorer)
        except Declined:
            job.stats["solver"] = self.label
            return question(_unrolled(self.backend))


def _begun(plans: Iterator[Values]) -> Iterator[Values]:
    """A generator declines only when it is first asked."""
    return chain(list(islice(plans, 1)), plans)
