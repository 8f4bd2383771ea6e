"""`congruences`: an equation can leave a variable only every so many of its values.

In `t == 7 * q + 3`, t is 3 modulo 7. The Chinese remainder theorem joins what several equations
say. A variable that keeps few values has them listed. Any other becomes `first + step * k`, for a
new k, so that bounds no longer creep through the values that it has lost. See Granger, "Static
analysis of arithmetical congruences".
"""

from __future__ import annotations

from math import gcd
from typing import Final, final

from ...core.domain import Domain
from ..builder import Infeasible
from ..flat import Primitive
from ..forms import Form
from .draft import Draft, Equation

_NARROW: Final = 256  # Bounds soon cross a range of so few values.
_MOST_LISTED: Final = 64
_VISITS_TO_AN_EQUATION: Final = 100


def run(draft: Draft) -> None:
    equations = draft.equations()
    if any(each.heaviest > 1 and _is_wide(draft, each.form) for each in equations):
        residues = _Residues(draft, [each for each in equations if _is_wide(draft, each.form)])
        residues.spread()
        residues.apply()


def _is_wide(draft: Draft, form: Form) -> bool:
    return any(draft.domains[variable].size > _NARROW for variable in form.weights)


@final
class _Residues:
    """For some variables, the least value that is left and the step to the next, or 0 for none."""

    def __init__(self, draft: Draft, equations: list[Equation]) -> None:
        self.draft, self.equations = draft, equations
        self.known: dict[int, tuple[int, int]] = {}

    def spread(self) -> None:
        users: dict[int, list[Equation]] = {}
        for equation in self.equations:
            for variable in equation.form.weights:
                users.setdefault(variable, []).append(equation)
        queue, waiting = self.equations.copy(), set(self.equations)
        for visits, equation in enumerate(queue):
            if visits > _VISITS_TO_AN_EQUATION * len(self.equations):
                return
            waiting.remove(equation)
            for variable in self._refine(equation.form):
                queue += [each for each in users[variable] if each not in waiting]
                waiting.update(users[variable])

    def _refine(self, form: Form) -> list[int]:
        """Returns the variables that have lost values."""
        self.draft.spend(5 * len(form.weights))
        variables, strides, constant = list(form.weights), [], form.constant
        for variable, weight in form.weights.items():
            first, step = self._of(variable)
            strides.append(weight * step)
            constant += weight * first
        later = [0]  # The gcd of the last so many strides.
        for stride in strides[::-1]:
            later.append(gcd(later[-1], stride))
        if constant % later[-1] if later[-1] else constant:
            raise Infeasible
        common, earlier, changed = later.pop(), 0, []
        for place, stride in enumerate(strides):
            others, earlier = gcd(earlier, later.pop()), gcd(earlier, stride)
            if stride and others != common:
                # Its number of steps, k, has stride * k + constant == 0, modulo the others.
                modulus = others // common
                inverse = pow(stride // common, -1, modulus) if modulus else stride // common
                steps = -constant // common * inverse
                self._keep(variables[place], steps % modulus if modulus else steps, modulus)
                changed.append(variables[place])
        return changed

    def _of(self, variable: int) -> tuple[int, int]:
        return self.known.get(variable) or (self.draft.domains[variable].lo, 1)

    def _keep(self, variable: int, skipped: int, every: int) -> None:
        (first, step), domain = self._of(variable), self.draft.domains[variable]
        first, step = first + step * skipped, step * every
        if not domain.lo <= first <= domain.hi:
            raise Infeasible
        self.known[variable] = first, step if first + step <= domain.hi else 0

    def apply(self) -> None:
        draft, builder = self.draft, self.draft.builder
        stepped: dict[int, Form] = {}
        for variable, (first, step) in self.known.items():
            last = (draft.domains[variable].hi - first) // step if step else 0
            if last < _MOST_LISTED:
                builder.narrow(variable, Domain.of([first + step * k for k in range(last + 1)]))
            elif draft.fits(Form({variable: 4})):
                builder.narrow(variable, Domain.between(first, first + step * last))
                stepped[variable] = Form({builder.fresh(0, last): step}, first)
        gone: set[Primitive] = set()
        for equation in self.equations:
            if not stepped.keys().isdisjoint(equation.form.weights):
                form = Form({}, equation.form.constant)
                for variable, weight in equation.form.weights.items():
                    form.add(weight, stepped.get(variable) or Form({variable: 1}))
                if draft.fits(form):
                    builder.require(form, "==")
                    gone.add(equation.source)
        draft.drop(gone)
        for variable, form in stepped.items():
            builder.require(form.minus(Form({variable: 1})), "==")
