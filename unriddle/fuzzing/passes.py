"""Holds a back end to brute force on a model that was made for one pass of presolve."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

import unriddle as u

from ..lowering.presolve import PASSES
from ..solvers.presolving import Presolving
from ..solvers.protocol import Backend
from .structured import Structured
from .trial import SECONDS_FOR_A_SMALL_MODEL, faults

_DRAWS = 3


def presolve_faults(backend: Backend, case: Structured, answered: Counter[str]) -> Iterator[str]:
    """One time in three the pass runs alone, since an earlier one may leave it nothing to do."""
    if case.is_alone and isinstance(backend, Presolving):
        others = "+".join(name for name in PASSES if name != case.aim)
        backend = type(backend)(**{**backend.options, "without": others})
    yield from faults(backend, case.model, case.expected, case.over, answered)
    if case.is_sampled and answered and "sample" in backend.tasks:
        yield from _sampling_faults(backend, case)


def _sampling_faults(backend: Backend, case: Structured) -> Iterator[str]:
    try:
        drawn = u.sample(case.model, _DRAWS, solver=backend, time_limit=SECONDS_FOR_A_SMALL_MODEL)
    except u.Declined:
        return
    found = [solution.assignment for solution in drawn]
    if len(found) != _DRAWS * bool(case.expected) or not case.expected.issuperset(found):
        yield f"sample: it draws {found}"
