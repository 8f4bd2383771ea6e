"""Chooses the back ends that `check` and `compare` ask."""

from __future__ import annotations

from collections.abc import Iterable

from ..core.iterables import items_of
from ..core.model import Model
from ..core.spaces import StateSpace
from ..runtime.clock import GRACE, Clock
from ..runtime.errors import LimitReached
from ..runtime.host import raise_if_from_host
from ..search.planning import suited_to
from ..solvers import registry
from ..solvers.protocol import Backend
from ..solvers.registry import Solver

DEFAULT_TIME_LIMIT = 20.0
_SHARE_FOR_CHOOSING = 0.25


def backends_for(
    model: Model, solvers: Iterable[Solver] | None, clock: Clock | None = None
) -> list[tuple[Backend, str | None]]:
    """The back ends to ask, each with the reason to leave it out, if there is one."""
    if isinstance(model, StateSpace):
        # What is missing is refused here, and not once by each back end.
        _ = model.start_condition, model.goal_condition
    if solvers is None:
        known = [b for b in registry.general_backends() if b.complete and not b.delegates]
        known = [each for each in known if isinstance(model, StateSpace) or not each.takes_spaces]
        known += registry.specialists(model)
        choosing = Clock(None if clock is None else clock.remaining * _SHARE_FOR_CHOOSING)
        return [(backend, _reason_to_skip(backend, model, choosing)) for backend in known]
    if isinstance(solvers, str | Backend | type):
        solvers = [solvers]
    named = [registry.backend(solver, model) for solver in items_of(solvers)]
    return [(backend, suited_to(model, backend).unavailable()) for backend in named]


def _reason_to_skip(backend: Backend, model: Model, clock: Clock) -> str | None:
    suited = suited_to(model, backend)
    if suited is not backend and backend.uses_meanings_only:
        return "it is too slow on an unrolled space: it runs only when named"
    try:
        with clock.interrupting(GRACE):
            return suited.unavailable() or suited.abstains(model)
    except LimitReached:
        return None
    except Exception as error:  # A plug-in's fault is one row of the report.
        raise_if_from_host(error)
        return f"it is broken: {error!r}"
