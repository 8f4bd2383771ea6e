"""Holds a back end's proofs to the checker, and their claims to brute force."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from pathlib import Path

from ..core.evaluator import SolutionChecker
from ..solvers.protocol import Backend
from ..tasks.prove import prove
from ..tasks.verify import verify
from .generator import Case
from .trial import SECONDS_FOR_A_SMALL_MODEL


def true_claim(case: Case) -> tuple[str, int | None, list[int]]:
    """The claim, its count and its objectives."""
    if not case.expected:
        return "unsatisfiable", 0, []
    if case.model.objective is not None:
        return "optimal", None, SolutionChecker(case.model).objectives(next(iter(case.expected)))
    shown = case.model.variables if case.over is None else case.over
    return "solutions", len({tuple(each[v.index] for v in shown) for each in case.expected}), []


def proof_faults(backend: Backend, case: Case) -> Iterator[str]:
    """For a model that the back end accepts."""
    model, limit = case.model, SECONDS_FOR_A_SMALL_MODEL
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "proof")
        try:
            over = case.over if model.objective is None else None
            proof = prove(model, path, over=over, solver=backend, time_limit=limit)
            result = verify(model, path, over=over, time_limit=limit) if proof else proof
        except Exception as error:
            yield repr(error)
            return
    if not result:
        yield f"its proof is {result.status}: {result.reason}"
    elif (claim := (result.claim, result.count, result.objectives)) != true_claim(case):
        yield f"it proves {claim}, and not {true_claim(case)}"
