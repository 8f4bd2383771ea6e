"""An *improver*: it finds a solution at once, and then better ones, but proves none the best.

It reads what it needs from the lowered model, so a model with constraints of its own gains as the
catalogue's do. A local search that knows only a part of the model *proposes* values, and
propagation and `learn` complete them or refuse them.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from ...constraints.graphs.costs import RouteCost
from ...lowering import lower
from ...lowering.builder import Infeasible
from ...lowering.flat import Combinations
from ...lowering.posters import Poster
from ...lowering.provable import LARGEST
from ...runtime.errors import LimitReached
from ...runtime.garbage import collector_paused
from ..learn import WITHOUT_A_PROOF
from ..protocol import Backend, Job, Values, build_of

_POSTERS = {kind: each for kind, each in WITHOUT_A_PROOF.items() if kind is not Combinations}
_POSTERS[RouteCost] = Poster(NotImplemented, instead=RouteCost.by_lookups)


class Lns(Backend):
    """`lns`: local search and large-neighbourhood search, for a good answer soon.

    It never says that a solution is optimal, or that there is none, so its result is "stopped".
    Give it a time limit: it ends sooner only if it meets its bound, or has searched everything.
    The result's `stats` say which of its methods made the gains. It declines numbers over 60 bits,
    as `learn` does.

    With the option `checking=true`, it first tries every method and bound, for them to be checked.
    """

    name = "lns"
    summary = "Improves a solution, a part at a time"
    tasks = frozenset({"solve", "optimise"})
    complete = False
    defaults = {"checking": False}  # noqa: RUF012

    def self_checking(self) -> Backend:
        return type(self)(checking=True)

    def version(self) -> str:
        return build_of(f"{__name__}.improver")

    def solve(self, job: Job) -> Values:
        return next(self.improve(job))

    def improve(self, job: Job) -> Iterator[Values]:
        from .checking import exercised
        from .improver import Improver

        found = False
        with suppress(Infeasible):
            with collector_paused():
                improver = Improver(job, lower(job.model, _POSTERS, job.clock, LARGEST))
            trials = exercised(improver) if self.option("checking") else ()
            for values in chain(trials, improver.solutions()):
                found = True
                yield values
        if found or job.incumbent.values is not None:
            raise LimitReached("lns found nothing better, but cannot prove a solution optimal")
        raise LimitReached("lns found no solution, but cannot prove that there is none")
