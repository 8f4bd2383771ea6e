"""When `frontier` joins a count, and when it takes over."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from ...constraints.graphs.components import ComponentSize, ComponentSizes
from .. import registry
from ..protocol import Backend, Job
from .features import has_a_subgraph, has_any

# In seconds: what `frontier` expects to take, and what search is given before a long one.
_SHORT_SWEEP, LONG_SWEEP, BEFORE_A_LONG_SWEEP = 1, 50, 10
_BEFORE_A_GUESS, _BEFORE_AN_ORDER = 0.4, 1.5
FEW_SOLUTIONS = 200


class Sweep:
    """Says how much of a count's time `frontier` is to have, from what search has found so far."""

    def __init__(self, job: Job, backtrack: Backend) -> None:
        self.job, self.backtrack, self.frontier = job, backtrack, registry.backend("frontier")
        self.on_a_graph = has_a_subgraph(job.model)
        self.began = job.clock.elapsed

    def is_rich(self) -> bool:
        return bool(self.job.stats.get("solutions", 0) >= FEW_SOLUTIONS)

    def until_a_solution(self, share: float) -> Callable[[], float]:
        return lambda: 0 if self.job.stats.get("solutions") else share

    def share(self) -> float:
        is_late = self.job.clock.elapsed - self.began > BEFORE_A_LONG_SWEEP
        if not self._is_due(_BEFORE_A_GUESS):
            return 0
        if self._seconds == math.inf and not (self._is_due(_BEFORE_AN_ORDER) and self._suits):
            return is_late and self.is_rich() and self._may_try_a_wide_graph
        if self._is_a_slow_cover and not is_late:
            return 0
        return math.inf if self._seconds < _SHORT_SWEEP or self.is_rich() else 3

    def _is_due(self, seconds: float) -> bool:
        """To size the model up takes longer than many a search for a few solutions does."""
        return self.is_rich() or self.job.clock.elapsed - self.began > seconds

    @cached_property
    def _seconds(self) -> float:
        return self.frontier.expected_seconds(self.job)

    @cached_property
    def _suits(self) -> bool:
        return self.frontier.suits(self.job)

    @cached_property
    def _is_a_slow_cover(self) -> bool:
        """It may look wide only because few of its states lead anywhere."""
        is_slow = not self.on_a_graph and self._seconds > LONG_SWEEP
        return is_slow and self.backtrack.suits(replace(self.job, stats={}, listener=None))

    @cached_property
    def _may_try_a_wide_graph(self) -> bool:
        """The estimate for one can be far too high."""
        return self.on_a_graph and not has_any(self.job.model, ComponentSize, ComponentSizes)
