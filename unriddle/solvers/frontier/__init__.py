"""Our exact counter and sampler: dynamic programming over the model's variables."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ...core.expressions import Expr
from ...core.model import Model
from ...runtime.clock import Clock
from ...runtime.errors import Declined, LimitReached, ModelError
from ..protocol import Backend, Job, Values, build_of

if TYPE_CHECKING:
    from .ranking import Ranking

# A frontier this narrow, in bits, is cheap whatever the model; so is one this far below its size.
_NARROW = 20
_FAR_BELOW = 2.5
# A graph's frontier has too few constraints on it to come out far below its estimate.
_TOO_WIDE_ON_A_GRAPH = 48
_STEPS_IN_A_SECOND = 10_000_000
_FEW_CANDIDATES = 32
# The others wait while `check` sizes a model up. If that is slow, it just tries in its own process.
_TOO_LARGE_TO_SIZE_UP = 4000
_SECONDS_TO_SIZE_UP = 1.5
_MOST_VALUES_IN_A_BATCH = 1_000_000


class Frontier(Backend):
    name = "frontier"
    summary = "Our exact counter and uniform sampler"
    projects = True
    counts_without_listing = tallies_without_listing = True
    counts_first = True
    defaults = {"memory": 0.0}  # noqa: RUF012

    def check_options(self, options: Mapping[str, Any]) -> None:
        super().check_options(options)
        if options.get("memory", 1) <= 0:
            raise ModelError("frontier's memory is a number of megabytes above 0")

    def version(self) -> str:
        return build_of(f"{__name__}.layers")

    def ranges_over_optima(self, job: Job, task: str) -> bool:
        return True

    def suits(self, job: Job) -> bool:
        return math.inf not in _seconds_for_parts(job, quick=False)

    def expected_seconds(self, job: Job) -> float:
        return sum(_seconds_for_parts(job, quick=True))

    def abstains(self, model: Model) -> str | None:
        sizes = [variable.domain.size for variable in model.variables]
        few = sum(map(math.log2, sizes)) <= _FEW_CANDIDATES and max(sizes, default=0) <= 100
        if few or len(model.variables) + len(model.rules) > _TOO_LARGE_TO_SIZE_UP:
            return None
        try:
            with (clock := Clock(_SECONDS_TO_SIZE_UP)).interrupting():
                if self.suits(Job(model, clock)):
                    return None
        except LimitReached:
            return None
        return "its frontier could be very wide here: it runs only when named"

    def count(self, job: Job) -> int:
        return self._ranking(job, remember=False).total

    def distributions(self, job: Job, terms: Sequence[Expr]) -> list[dict[int, int]]:
        from .distributions import distributions

        return distributions(job, terms, self.option("memory"))

    def sample(self, job: Job, k: int) -> list[Values]:
        try:
            ranking = self._ranking(job, remember=True)
        except LimitReached as stop:
            if job.clock.remaining:
                raise Declined(f"uniform draws are out of reach: {stop}") from None
            raise
        rng = random.Random(job.seed)
        return ranking.solutions(
            [rng.randrange(ranking.total) for _ in range(k if ranking.total else 0)]
        )

    def solve(self, job: Job) -> Values | None:
        return next(self._everything(job), None)

    def improve(self, job: Job) -> Iterator[Values]:
        if (best := self.solve(job)) is not None:
            yield best

    def solutions(self, job: Job) -> Iterator[Values]:
        if job.over is not None:
            raise Declined("it counts projections, but does not list them")
        return self._everything(job)

    def _everything(self, job: Job) -> Iterator[Values]:
        ranking, done = self._ranking(job, remember=True), 0
        largest = 1 + _MOST_VALUES_IN_A_BATCH // (1 + len(job.model.variables))
        while done < ranking.total:
            batch = range(done, min(done + min(1 + 30 * done, largest), ranking.total))
            yield from ranking.solutions(list(batch))
            done = batch.stop

    def _ranking(self, job: Job, remember: bool) -> Ranking:
        from .ranking import Ranking

        return Ranking(
            replace(job, over=None) if remember else job, self.option("memory"), remember
        )


def _seconds_for_parts(job: Job, quick: bool) -> Iterator[float]:
    """By a bound on each one's states; infinite if its frontier is too wide to try."""
    from .ordering import best_order, search_space
    from .problem import MAX_VALUES, Problem
    from .table import treatment_of

    problem = Problem(job)
    for part in problem.parts if problem.feasible else ():
        sizes = [problem.domains[variable.index].size for variable in part.variables]
        if part.items:
            order = best_order(part, problem.domains, job.clock, quick)
            allowed = max(_NARROW, search_space(part, problem.domains) / _FAR_BELOW)
            if any(treatment_of(item.node).packed_machine for item in part.items):
                allowed = min(allowed, _TOO_WIDE_ON_A_GRAPH)
            is_too_wide = max(sizes) > MAX_VALUES or order.widest > allowed
            yield math.inf if is_too_wide else 2 ** min(order.work, 100) / _STEPS_IN_A_SECOND
