"""Holds a back end's distributions and marginals to brute force."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ..core.walks import scope
from ..runtime.errors import Declined
from ..solvers.protocol import Backend
from ..tasks.distribution import distribution
from ..tasks.marginals import marginals
from .generator import Case
from .paired import Paired
from .trial import SECONDS_FOR_A_SMALL_MODEL


def tally_faults(backend: Backend, case: Case, terms: Sequence[Paired]) -> Iterator[str]:
    options: dict[str, Any] = {"solver": backend, "time_limit": SECONDS_FOR_A_SMALL_MODEL}
    shown = case.model.variables if case.over is None else case.over
    indices = {variable.index for variable in shown}
    solutions = {tuple(each[v.index] for v in shown): each for each in case.expected}.values()
    try:
        for term in terms:
            if all(variable.index in indices for variable in scope(term.expr)):
                expected = Counter(_value(term, values) for values in solutions)
                found = distribution(case.model, term.expr, over=case.over, **options)
                if found != dict(expected):
                    yield f"distribution: {term.expr!r} has {found}, not {dict(expected)}"
        every = marginals(case.model, case.over, **options)
        if every.total != len(solutions):
            yield f"marginals: their total is {every.total}, not {len(solutions)}"
        for term in case.numbers + case.flags:
            if all(variable.index in indices for variable in scope(term.expr)):
                expected = Counter(_value(term, values) for values in solutions)
                if every[term.expr] != dict(expected):
                    yield f"marginals: {term.expr!r} has {every[term.expr]}, not {dict(expected)}"
    except Declined:
        return
    except Exception as error:
        yield f"tallies: {error!r}"


def _value(term: Paired, values: Sequence[int]) -> int | None:
    try:
        return int(term.plain(values))
    except ArithmeticError:
        return None
