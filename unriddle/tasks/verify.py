"""Check a proof against a model."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ..core.clock import GRACE, Clock
from ..core.errors import ModelError
from ..core.model import Model, require_model
from ..core.outcome import Outcome
from ..pictures.drawable import Record
from ..solvers.verification.proving import self_verifying
from ..solvers.verification.search import VerifiedSearch

if TYPE_CHECKING:
    from ..proofs.claims import Claim, Kind
    from ..proofs.files import ProofFile


@dataclass(frozen=True, repr=False)
class Verification(Record):
    """What `verify` returns. It is true only if the proof is valid.

    Attributes:
        status: "valid", "invalid" or "stopped".
        claim: What the file claims: "unsatisfiable", "optimal" or "solutions".
        count: How many solutions it proves that there are; None if the claim is "optimal".
        objective: The optimum that it proves; the first, if there are several.
        seconds: The time taken.
        reason: Why it is invalid, or stopped; or else that its claim was proved afresh.
        objectives: All of them, in order.
        over: The names of the variables that tell its solutions apart; None for all of them.
        afresh: Whether it is from another version of the lowering, and so was proved again.

    >>> from unriddle import prove, verify
    >>> from unriddle.models.queens import queens
    >>> _ = prove(queens(3), "queens.proof")
    >>> result = verify(queens(3), "queens.proof")
    >>> result.status, result.claim
    ('valid', 'unsatisfiable')
    """

    status: Literal["valid", "invalid", "stopped"]
    claim: Kind
    count: int | None
    objective: int | None
    seconds: float
    reason: str | None = None
    _: KW_ONLY
    objectives: list[int] = field(default_factory=list)
    over: list[str] | None = None
    afresh: bool = False

    def __bool__(self) -> bool:
        return self.status == "valid"


def verify(
    model: Model, path: str | Path, *, over: Any = None, time_limit: float | None = None
) -> Verification:
    """Check a proof that `prove` wrote, with a checker that shares no code with its search.

    It raises ModelError for a file that is no proof, or is the proof of another model.

    Args:
        model: The model that the proof is about.
        path: The proof, which may be compressed.
        over: Variables, arrays, routes or names, on which the proof's solutions must be told apart.
            By default, it is those that `prove` was given.
        time_limit: In seconds. If it is reached, the status is "stopped".

    >>> from unriddle import prove, verify
    >>> from unriddle.models.queens import queens
    >>> _ = prove(queens(6), "queens.proof")
    >>> verify(queens(6), "queens.proof").count
    4
    """
    from ..proofs.files import ProofFile  # Late: slow to import.
    from ..proofs.primitives import LOWERING

    require_model(model)
    clock = Clock(time_limit)
    try:
        with Path(path).open("rb") as file:
            proof = ProofFile(file, str(path))
            outcome = Outcome.of(lambda: _fault(model, proof, over, clock)).unless_faulty()
    except OSError as error:
        raise ModelError(f"cannot read {path}: {error.strerror}") from None
    claim = proof.claim
    if outcome.status == "stopped":
        return Verification("stopped", claim.claim, None, None, clock.elapsed, outcome.reason)
    if outcome.found:
        return Verification("invalid", claim.claim, None, None, clock.elapsed, outcome.found)
    afresh, objectives = claim.lowering != LOWERING, claim.objectives or []
    return Verification(
        "valid",
        claim.claim,
        claim.count,
        next(iter(objectives), None),
        clock.elapsed,
        _afresh(claim) if afresh else None,
        objectives=objectives,
        over=None if claim.over is None else [model.variables[i].name for i in claim.over],
        afresh=afresh,
    )


def _fault(model: Model, proof: ProofFile, over: Any, clock: Clock) -> str | None:
    from ..formats.fingerprint import exact_fingerprint
    from ..proofs.primitives import LOWERING

    claim = proof.claim
    with clock.interrupting(GRACE):
        if claim.model != exact_fingerprint(model):
            raise ModelError(
                f"{proof.name} is the proof of another model: its variables, its constraints, "
                "their order or its objective differ. Give the puzzle just as it was given to prove"
            )
        if over is not None:
            _require_same_projection(model, proof, over)
        fault = proof.fault(model, clock)
    return fault or (None if claim.lowering == LOWERING else _fault_in_claim(model, claim, clock))


def _require_same_projection(model: Model, proof: ProofFile, over: Any) -> None:
    asked = {variable.index for variable in model.variables_of(over, "over=")}
    proved = range(len(model.variables)) if proof.claim.over is None else proof.claim.over
    if proof.claim.claim == "solutions" and asked != set(proved):
        raise ModelError(
            f"{proof.name} tells solutions apart by other variables: leave out over, to see which"
        )


def _fault_in_claim(model: Model, claim: Claim, clock: Clock) -> str | None:
    """The file's solutions have been checked, so it is false only if there are more, or better."""
    shown = model.variables if claim.over is None else [model.variables[i] for i in claim.over]
    search = VerifiedSearch(model, self_verifying(None), clock, shown)
    if model.objective is not None:
        search.optimise()
        if search.optimum != claim.objectives:
            return f"its steps hold, but when proved afresh the best is {search.optimum}"
    elif any(number > (claim.count or 0) for number, _ in enumerate(search.listing(), 1)):
        return "its steps hold, but when proved afresh there are more solutions than it claims"
    return None


def _afresh(claim: Claim) -> str:
    return (
        f"it is from version {claim.lowering} of the lowering, so its steps were checked against "
        "its own primitives, and its claim was then proved afresh"
    )
