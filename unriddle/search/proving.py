"""Has a back end write a proof of whatever it claims, and has the checker verify that.

A back end that `proves` hands its steps to a *receiver* before it claims to have finished. For
`prove`, the receiver keeps them. For `--prove` and `check` it verifies them, and raises
`WrongAnswer` if they fail. So priorities, projections and pieces need no code of their own.
"""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING

from ..core.declarations import Over
from ..core.evaluator import SolutionChecker
from ..core.model import Model
from ..runtime.errors import ModelError, WrongAnswer
from ..solvers import registry
from ..solvers.protocol import Backend, Job, Receiver, Values
from ..solvers.registry import Solver
from .projections import shown_variables

if TYPE_CHECKING:
    from ..proofs.claims import Claim
    from ..proofs.derivation import Derivation


def proving(solver: Solver | None, receiver: Receiver) -> Backend:
    """The back end, or by default one that can, set to give the receiver each proof."""
    backend = registry.backend(solver or registry.DEFAULT)
    if backend.delegates:
        backend = registry.backend(registry.PROVER)
    if not backend.proves:
        raise ModelError(f"{backend.label} writes no proofs: use {registry.PROVER}, or no solver")
    backend = copy.copy(backend)
    backend.receiver = receiver
    return backend


def self_verifying(solver: Solver | None) -> Backend:
    """It claims that there is no solution, no better one or no other only on a valid proof."""
    return proving(solver, _verify)


def as_asked(solver: Solver | None, prove: bool) -> Solver | None:
    """The solver, set to verify itself if `prove`."""
    if prove not in (True, False):
        raise ModelError("prove= is True or False: to keep a proof, call prove(model, path)")
    return self_verifying(solver) if prove else solver


def as_proved(model: Model, over: Over | None) -> tuple[Model, Over | None]:
    """The model that a stored proof is of. Any word that is too large to hold is in bits."""
    from ..lowering.splitting import split_words  # Late: slow to import.

    if (words := split_words(model, for_a_proof=True)) is None:
        return model, over
    return words.model, None if over is None else words.variables(shown_variables(model, over))


def claim_of(model: Model, derivation: Derivation, best: Values | None) -> Claim:
    from ..proofs.claims import Claim  # Late: most runs prove nothing.

    if best is not None:
        objectives = SolutionChecker(model).objectives(best)
        return Claim("optimal", objectives=objectives, solution=list(best))
    if not derivation.count:
        return Claim("unsatisfiable", count=0)
    over = None if len(derivation.shown) == len(model.variables) else derivation.shown
    return Claim("solutions", count=derivation.count, over=over)


def _verify(job: Job, derivation: Derivation, best: Values | None) -> None:
    from ..proofs.files import fault_in_derivations

    claim = claim_of(job.model, derivation, best)
    if fault := fault_in_derivations(job.model, claim, [derivation], job.clock):
        raise WrongAnswer(f"{registry.PROVER} gave an answer whose proof is invalid: {fault}")
