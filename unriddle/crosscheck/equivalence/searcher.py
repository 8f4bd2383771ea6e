"""The verified searches that a comparison makes, all with one back end and seed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ...core.expressions import Expr, Variable
from ...core.model import Model
from ...core.walks import scope, substitute
from ...runtime.clock import Clock
from ...runtime.errors import TIME_IS_UP, LimitReached
from ...search.verified import Assignment, VerifiedSearch
from ...solvers.registry import Solver
from .links import Translation


class Searcher(NamedTuple):
    solver: Solver | None
    seed: int | None

    def __call__(
        self, model: Model, clock: Clock, over: Sequence[Variable] | None = None
    ) -> VerifiedSearch:
        over = model.variables if over is None else over
        return VerifiedSearch(model, self.solver, clock, over, self.seed)

    def counterpart(
        self, translation: Translation, solution: Assignment, clock: Clock
    ) -> Assignment | None:
        """A solution of the target that agrees with this one of the source, if there is any."""
        pairs = zip(translation.links, translation.values_in_target(solution), strict=True)
        model = translation.target.restricted(link.term == value for link, value in pairs)
        return self(model, clock).first()


@contextmanager
def turn(clock: Clock, seconds: float) -> Iterator[Clock]:
    """A block with a clock of its own. If only that one runs out, the block just ends."""
    try:
        yield clock.within(seconds)
    except LimitReached as stop:
        if not str(stop).startswith(TIME_IS_UP):
            raise
        clock.tick()


def model_of(conditions: Sequence[Expr], first: Iterable[Variable] = ()) -> Model:
    """Those conditions alone, on copies of their variables, of which these come first."""
    model = Model()
    copies: dict[int, Expr] = {
        id(x): model.hidden_var(x.name, x.domain, boolean=x.boolean)
        for x in scope(*first, *conditions)
    }
    return model.restricted(*substitute(conditions, copies))
