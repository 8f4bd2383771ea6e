"""Our exact counter and sampler: dynamic programming over the model's variables.

It builds a layered graph of states once, and each question is a pass over that graph.

A state is packed into a row of machine words. An ordinary constraint has a field there, which
numbers the state of a machine written in Python. A constraint on a graph has too many states for
that, so its compiled *packed machine* works on the words themselves. Each layer gives the arcs from
its states to the next one's. Counting adds along them, optimising keeps the cheapest, projecting
follows sets of states, and marginals take one pass back. A distribution carries a polynomial to
each state, held as one long integer where it is dense.
"""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ...core.expressions import Expr
from ...core.model import Model
from ...runtime.clock import Clock
from ...runtime.errors import Declined, LimitReached
from ..memory import check_memory_option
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
    """`frontier`: it counts and samples by dynamic programming, without listing.

    It declines a constrained variable with over 100,000 values, and listing solutions with `over=`.
    It may use up to half of the free memory, unless the option `memory=MB` sets another limit.
    The closed knight's tours of 8×8 would need over 500 GB, and ten hours.

    Its cost depends on what a state must remember of each constraint:

    - For a sum or a comparison, it is the sum so far, until the outcome is certain. That is cheap
      if the coefficients are small. `sum(xs) % m` needs at most `m` states.
    - For `all_different`, it is the values used so far that a later variable could take, which is
      up to 2ⁿ states for n values.
    - For `regular` and `walk`, it is the automaton's state or the current node, which is cheap at
      any length.
    - For `table`, it is the rows that still match, so the cost grows with the table.
    - For a path, a cycle or disjoint paths, it is which ends of the fragments are joined to which.
      That is cheap if the graph is narrow, so that few edges cross from the assigned nodes to the
      rest.
    - For `connected`, `acyclic` and `tree`, it is which of the nodes on that border are in one
      piece, at a like cost. They may be negated, or compared.
    - For `predicate`, `cumulative`, `component_size` and `component_sizes`, it is every value so
      far. That is costly, unless each involves few variables.

    `uses`, `includes` and `cost` on a route are fast, and with an objective only the best ways to
    reach each state are kept. These are slow:

    - `route.at` on an undirected graph, because each fragment of the path must then remember its
      direction.
    - Any question about one of several disjoint paths, or their marginals, since each fragment must
      then remember which path it is part of.
    - `over=`, which makes it track sets of states.
    """

    name = "frontier"
    summary = "Our exact counter and uniform sampler"
    projects = True
    counts_without_listing = tallies_without_listing = True
    counts_first = True
    defaults = {"memory": 0.0}  # noqa: RUF012

    def check_options(self, options: Mapping[str, Any]) -> None:
        super().check_options(options)
        check_memory_option(self.name, options)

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
