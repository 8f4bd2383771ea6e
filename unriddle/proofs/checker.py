"""Holds a proof to its claim, and to the model.

A proof has a *part* for each objective, or else one. Each part refutes the model, once the
solutions in that part are set aside, and its cost is held below the claimed best.
"""

from __future__ import annotations

import hashlib
import operator
from typing import Final, final

from ..core.clock import Clock
from ..core.evaluator import SolutionChecker
from ..core.model import Model, stage_of
from ..lowering.provable import lower_provably
from .claims import Claim
from .lines import Line, Lines
from .primitives import LOWERING, Primitives
from .state import Invalid
from .steps import Refutation

PRIMITIVES: Final = frozenset({
    "acyclic", "all_different", "circuit", "clause", "connected", "cost", "cumulative", "cycle",
    "equation", "inequality", "inverse", "lookup", "member", "minimum", "piece", "product",
    "rectangles", "rows", "sizes", "table", "variable",
})  # fmt: skip
# A line with too few numbers, or the wrong ones, ends in one of these.
_MALFORMED: Final = (ArithmeticError, LookupError, StopIteration, ValueError)


@final
class Checker:
    """`check` raises Invalid unless the steps hold. That proves the claim if `confirms`.

    A proof from another version of the lowering is checked against its own primitives, which says
    nothing about the model.
    """

    def __init__(self, model: Model, claim: Claim, lines: Lines, clock: Clock) -> None:
        self.model, self.claim, self.lines, self.clock = model, claim, lines, clock
        self.confirms = claim.lowering == LOWERING
        self.evaluator = SolutionChecker(model, clock)
        self.shown = list(range(len(model.variables))) if claim.over is None else claim.over
        self.solutions: set[bytes] = set()
        #: Where in the file it has got to, for a message.
        self.step: int | None = None
        self.text = b""

    def check(self) -> None:
        costs = self._claimed_costs()
        self._advance()
        for rank in range(max(len(costs), 1)):
            if self.text != b"part":
                raise Invalid(f"part {rank + 1} is missing")
            stage = stage_of(self.model, costs[:rank])
            self._check_part(stage, costs[rank] if costs else None)
        self.step = None
        if len(self.solutions) != (self.claim.count or 0):
            raise Invalid(f"it claims {self.claim.count} solutions, and has {len(self.solutions)}")
        if self.text != f"end {self.lines.hash.hexdigest()}".encode():
            raise Invalid("the checksum does not match, so the file has been edited")
        if self.lines.next():
            raise Invalid("there is more after the end of the proof")

    def _claimed_costs(self) -> list[int]:
        claim, signs = self.claim, self.model.signs
        if not all(0 <= variable < len(self.model.variables) for variable in self.shown):
            raise Invalid("it is about variables that the model does not have")
        if claim.claim == ("solutions" if signs else "optimal"):
            raise Invalid(
                f"it claims {claim.claim!r} of a model with{'' if signs else 'out'} a cost"
            )
        if claim.solution is None:
            return []
        self._evaluate(claim.solution)
        if (objectives := self.evaluator.objectives(claim.solution)) != claim.objectives:
            raise Invalid(f"its solution has the objectives {objectives}, not {claim.objectives}")
        return list(map(operator.mul, signs, objectives))

    def _check_part(self, stage: Model, best: int | None) -> None:
        own = Primitives(lower_provably(stage, self.clock), self.clock) if self.confirms else None
        refutation, last, variables = Refutation(self.clock.tick), 0, 0
        state = refutation.state
        while self._advance() != b"part" and not self.text.startswith(b"end"):
            self.clock.tick()
            line = Line(self.text)
            try:
                if line.kind == "forget":
                    for number in line.group(0):
                        refutation.rules.pop(number, None)
                    continue
                (self.step,) = (number,) = line.group(0)
                if number <= last:
                    raise Invalid("the steps are out of order")
                last = number
                if line.kind == "solution":
                    refutation.exclude(number, self._new_solution(line.group(1)))
                elif line.kind in PRIMITIVES:
                    groups = [line.group(place) for place in range(1, line.groups)]
                    _confirm(own, line.kind, number, groups)
                    variables += line.kind == "variable"
                    if line.kind != "cost":
                        refutation.add_primitive(line.kind, number, groups)
                    elif best is not None:
                        state.assume_negation(state.view(groups[0][0]), best)
                elif own is not None and variables != len(own.variables):
                    raise Invalid("it comes before all of the model's variables are stated")
                elif not state.is_contradicted():
                    refutation.check_step(line, number)
            except _MALFORMED:
                raise Invalid(f"it is not a well-formed {line.kind!r}") from None
        self.step = None
        if not state.is_contradicted():
            raise Invalid("the part that ends here reaches no contradiction")

    def _new_solution(self, solution: list[int]) -> list[tuple[int, int]]:
        """Count it, and return the values that tell it from others."""
        self._evaluate(solution)
        shown = [(variable, solution[variable]) for variable in self.shown]
        digest = hashlib.blake2b(repr(shown).encode(), digest_size=16).digest()
        if digest in self.solutions:
            raise Invalid("it repeats a solution")
        self.solutions.add(digest)
        return shown

    def _evaluate(self, solution: list[int]) -> None:
        if fault := self.evaluator.fault(tuple(solution)):
            raise Invalid(f"its solution is none: {fault}")

    def _advance(self) -> bytes:
        self.step = None
        if self.text:
            self.lines.add_to_checksum(self.text)
        self.text = self.lines.next()
        if not self.text:
            raise Invalid("the file is cut short")
        return self.text


def _confirm(own: Primitives | None, kind: str, number: int, groups: list[list[int]]) -> None:
    if own is not None:
        ours = own.all[number] if number < len(own.all) else None
        if ours is None or ours.kind != kind or ours.groups() != groups:
            raise Invalid(f"the model has no such {kind!r}")
