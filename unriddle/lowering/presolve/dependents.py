"""`dependents`: a variable that only follows from others is left out, since it changes no count.

After `elimination`, that leaves just the free variables. This pass keeps the number of solutions,
and not the solutions, so it runs only for a count.
"""

from __future__ import annotations

from math import gcd

from ...core.domain import Domain
from ..flat import Primitive
from ..forms import Form
from .draft import Draft, Equation


def run(draft: Draft) -> None:
    if not draft.counting or not (equations := draft.equations().copy()):
        return
    uses, users, gone = draft.occurrences(), dict[int, list[Equation]](), set[Primitive]()
    for equation in equations:
        for variable in equation.form.weights:
            users.setdefault(variable, []).append(equation)
    for equation in equations:  # It grows, as other variables are left with one equation.
        form = equation.form
        if equation.source in gone or not (dependents := _dependents(draft, form, uses)):
            continue
        gone.add(equation.source)
        # What it follows from then tells solutions apart in its place, and search must fix that.
        is_counted = not all(draft.is_auxiliary(variable) for variable in dependents)
        for variable in form.weights:
            uses[variable] -= 1
            if variable in dependents:
                draft.pin(variable)
            else:
                if is_counted:
                    draft.flat.counted.add(variable)
                if uses[variable] == 1:
                    equations += users[variable]
    draft.drop(gone)


def _dependents(draft: Draft, form: Form, uses: list[int]) -> list[int]:
    """Variables of its own, which have exactly one solution whatever the others are."""
    own = [variable for variable in form.weights if uses[variable] == 1]
    lo, hi = draft.builder.bounds(form)
    draft.spend(len(form.weights))
    covering = [variable for variable in own if _covers(draft, variable, form, lo, hi)]
    if not covering:
        return []
    modulus, quotient = min([(abs(form.weights[variable]), variable) for variable in covering])
    if modulus == 1:
        return [quotient]
    for rest in own:
        domain = draft.domains[rest]
        if domain.size == domain.hi - domain.lo + 1 == modulus:
            if gcd(form.weights[rest], modulus) == 1:
                return [quotient, rest]
    return []


def _covers(draft: Draft, variable: int, form: Form, lo: int, hi: int) -> bool:
    """Whether it has every value that the others could ask of it, in a form with these bounds."""
    domain, weight = draft.domains[variable], form.weights[variable]
    least, most = (domain.lo, domain.hi) if weight > 0 else (domain.hi, domain.lo)
    lo, hi = lo - weight * least, hi - weight * most
    lo, hi = (-hi, -lo) if weight > 0 else (lo, hi)
    needed = Domain.between(-(-lo // abs(weight)), hi // abs(weight))
    return (needed & domain).size == needed.size
