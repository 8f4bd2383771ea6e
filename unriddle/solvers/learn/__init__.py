"""Our own lazy clause generation: propagation that gives reasons, and search that learns."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from ...core.garbage import collector_paused
from ...lowering import lower
from ..protocol import Backend, Job, Oracle, Values, build_of
from .features import rewards_learning

if TYPE_CHECKING:
    from .engine import Engine

# The engine computes in 64 bits. The lowering proves that this leaves it room.
LARGEST = 2**60


class Learn(Backend):
    name = "learn"
    summary = "Our engine that learns from its failures"
    projects = True
    follows_search = suits_large_models = True
    defaults = {"free_search": False, "checking": False}  # noqa: RUF012

    def version(self) -> str:
        return build_of(f"{__name__}.engine")

    def suits(self, job: Job) -> bool:
        return rewards_learning(job.model)

    def self_checking(self) -> Backend:
        return type(self)(**{"checking": True, **self.options})

    def solve(self, job: Job) -> Values | None:
        return self._engine(job).first([])

    def solutions(self, job: Job) -> Iterator[Values]:
        return self._engine(job).solutions()

    def improve(self, job: Job) -> Iterator[Values]:
        return self._engine(job).improvements()

    def incremental(self, job: Job) -> Oracle:
        return self._engine(job).first

    def _engine(self, job: Job) -> Engine:
        from .checking import checked_network
        from .engine import Engine
        from .network import Network
        from .posting import POSTERS

        flat = lower(job.model, POSTERS, job.clock, LARGEST)
        make = partial(checked_network if self.option("checking") else Network, poll=job.clock.tick)
        with collector_paused():
            return Engine(job, flat, make, not self.option("free_search"))
