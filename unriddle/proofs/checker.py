"""Holds a proof to its claim, and to the model.

A proof has a *part* for each objective, or else one. Each part refutes the model, once the
solutions in that part are set aside, and its cost is held below the claimed best.

The parts follow the first line, which is the claim. Each begins with `part`, and the SHA-256 of the
lines of all the model's primitives, used or not. That tells apart models that differ only in a
user's code, which the fingerprint leaves out. A part must reach a contradiction. With several
objectives, each part is about the model with the earlier ones no worse than claimed; a later one
that is at the end of its range has no part. A later one that could pass 2⁶⁰ first loses its
constant and the common factor of its weights. The last line is `end`, and the SHA-256 of the lines
before it, each with a line feed. That shows accidental damage; a claim's truth does not depend on
it. Blank lines, and white space at the ends of a line, are ignored.

Each line of a part is a word, a *number* by which later lines cite it, and groups of integers with
semicolons between. The numbers increase. `forget`, which has none of its own, lists those that will
not be cited again.
"""

from __future__ import annotations

import hashlib
import operator
from typing import Final, final

from ..core.evaluator import Program, SolutionChecker
from ..core.model import Model, stage_of
from ..core.numbers import spelt
from ..lowering.provable import lower_provably
from ..runtime.clock import Clock
from .claims import Claim
from .lines import Line, Lines
from .primitives import Primitives
from .state import Invalid
from .steps import PRIMITIVES, STEPS, Refutation

# A line with too few numbers, or the wrong ones, ends in one of these.
_MALFORMED: Final = (ArithmeticError, LookupError, StopIteration, ValueError)


class Foreign(Exception):
    """It is the proof of another model."""


@final
class Checker:
    """`check` raises Invalid unless the steps hold.

    A proof from another version of the lowering is checked against its own primitives, which says
    nothing about the model.
    """

    def __init__(self, model: Model, claim: Claim, lines: Lines, clock: Clock) -> None:
        self.model, self.claim, self.lines, self.clock = model, claim, lines, clock
        self.evaluator = SolutionChecker(model, clock)
        self.shown = list(range(len(model.variables))) if claim.over is None else claim.over
        self.solutions: set[bytes] = set()
        #: Where in the file it has got to, for a message.
        self.step: int | None = None
        self.text = b""
        #: In this part, the number of the last line, and how many variables have been stated.
        self.last = self.variables = 0

    def check(self) -> None:
        costs = self._claimed_costs()
        self._advance()
        for rank in range(max(len(costs), 1)):
            stage = stage_of(self.model, costs[:rank])
            best: int | None = None
            if (cost := stage.cost) is not None and self.claim.solution is not None:
                (best,) = Program([cost], stage.variables).evaluate(self.claim.solution)
                if rank and best == cost.lo:  # It can be no less.
                    continue
            if not self.text.startswith(b"part"):
                raise Invalid(f"part {rank + 1} is missing")
            self._check_part(stage, best)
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
            found, claimed = spelt(objectives), spelt(claim.objectives)
            raise Invalid(f"its solution has the objectives {found}, not {claimed}")
        return list(map(operator.mul, signs, objectives))

    def _check_part(self, stage: Model, best: int | None) -> None:
        own = None
        if self.claim.is_of_this_lowering:
            own = Primitives(lower_provably(stage, self.clock), self.clock)
            if self.text != own.heading(self.clock):
                raise Foreign
        refutation = Refutation(self.clock.tick)
        self.last = self.variables = 0
        while not self._advance().startswith((b"part", b"end")):
            line = Line(self.text)
            try:
                self._check_line(line, refutation, own, best)
            except _MALFORMED:
                raise Invalid(f"it is not a well-formed {line.kind!r}") from None
        if not refutation.state.is_contradicted():
            raise Invalid("the part that ends here reaches no contradiction")

    def _check_line(
        self, line: Line, refutation: Refutation, own: Primitives | None, best: int | None
    ) -> None:
        if line.kind == "forget":
            for number in line.group(0):
                refutation.forget(number)
            return
        (number,) = line.group(0)
        self.step = number
        if number <= self.last:
            raise Invalid("the steps are out of order")
        self.last = number
        if line.kind == "solution":
            refutation.exclude(number, self._new_solution(line.group(1)))
        elif line.kind in PRIMITIVES:
            if own is not None and own.line(number) != self.text:
                raise Invalid(f"the model has no such {line.kind!r}")
            self.variables += line.kind == "variable"
            if line.kind != "cost":
                refutation.add_primitive(line, number)
            elif best is not None:
                refutation.state.assume_negation(refutation.state.view(line.group(1)[0]), best)
        elif line.kind not in STEPS:
            raise Invalid(f"there is no kind of step named {line.kind!r}")
        elif own is not None and self.variables != len(own.variables):
            # A variable that it defined would take the view of one of those.
            raise Invalid("it comes before all of the model's variables are stated")
        elif not refutation.state.is_contradicted():
            refutation.check_step(line, number)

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
