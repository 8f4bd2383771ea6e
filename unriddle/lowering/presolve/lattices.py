"""`lattices`: equations with large weights, whose bounds say next to nothing, as in a subset sum.

Their integer solutions are one solution, plus the combinations of a few vectors: a *lattice*. In a
reduced basis, whose vectors are short, few combinations come near the variables' ranges. If few
solutions are likely, they are listed. If many are, of wide variables, search is given the
combination's coefficients to branch on. See Aardal, Hurkens and Lenstra, "Solving a system of
linear Diophantine equations with lower and upper bounds on the variables".
"""

from __future__ import annotations

import math
from typing import Final

from ...constraints.tables import Rows, Table
from ...core.domain import Domain
from ..builder import Infeasible
from ..flat import Native, Primitive
from ..forms import Form
from .draft import Draft, Equation
from .systems import connected
from .unequal import is_all_different

_HEAVY: Final = 8
# Reduction cannot be stopped. Within these limits it takes a fraction of a second.
_MOST_VARIABLES: Final = 72
_MOST_BITS: Final = 320
_MOST_COEFFICIENTS: Final = 12
_MOST_ROWS: Final = 30_000
_WIDE: Final = 1 << 12
# These are logarithms to base 2.
_EASY_SEARCH: Final = 14.0
_EASY_AT_ANY_SIZE: Final = 5.0  # A back end with no largest number adds slowly, as in clauses.
_EASY_IF_THEY_DIFFER: Final = 26.0
_FEW_SOLUTIONS: Final = 13.0
_FEW_BESIDE_OTHERS: Final = 5.0


def run(draft: Draft) -> None:
    equations = [each for each in draft.equations() if each.heaviest >= _HEAVY]
    heavy = {v for each in equations for v, w in each.form.weights.items() if abs(w) >= _HEAVY}
    equations = [each for each in equations if not _has_slack(draft, each, heavy)]
    for places in connected([each.form for each in equations]):
        system = [equations[place] for place in places]
        variables = list({variable: None for each in system for variable in each.form.weights})
        if 2 < len(variables) <= _MOST_VARIABLES or len(system) == len(variables) == 2:
            _solve(draft, system, variables)


def _has_slack(draft: Draft, equation: Equation, heavy: set[int]) -> bool:
    """Whether a variable, such as a cost or a load, can make up whatever the weights leave over."""
    return any(
        abs(weight) == 1 and 2 * draft.domains[variable].size >= equation.heaviest
        for variable, weight in equation.form.weights.items()
        if variable not in heavy
    )


def _solve(draft: Draft, system: list[Equation], variables: list[int]) -> None:
    forms = [each.form for each in system]
    _tighten(draft, forms)
    ranges = {each: (draft.domains[each].lo, draft.domains[each].hi) for each in variables}
    widest = max([hi - lo for lo, hi in ranges.values()])
    if sum([each.heaviest.bit_length() for each in system]) + widest.bit_length() > _MOST_BITS:
        return
    nodes, solutions = _estimates(draft, forms, variables)
    has_few_coefficients = widest > _WIDE and len(variables) - len(forms) <= _MOST_COEFFICIENTS
    easy = _EASY_AT_ANY_SIZE if draft.builder.largest is None else _EASY_SEARCH
    if nodes < easy or not (solutions < _FEW_SOLUTIONS or has_few_coefficients):
        return
    others = _others_on(draft, system, set(variables))
    if nodes < _EASY_IF_THEY_DIFFER and any(is_all_different(each) for each in others):
        return  # As in an alphametic, which has far less to search.
    # A long table would slow down the search that other constraints still need.
    has_few_solutions = solutions < (_FEW_BESIDE_OTHERS if len(others) > 2 else _FEW_SOLUTIONS)
    if not (has_few_solutions or has_few_coefficients):
        return
    from .reduction import Lattice  # Late: its library is slow to load.

    lattice = Lattice(forms, ranges)
    rows = lattice.points(_MOST_ROWS, draft.spend) if has_few_solutions else None
    if rows is not None and _post_rows(draft, variables, rows):
        draft.drop({each.source for each in system})
    elif has_few_coefficients and (bounds := lattice.coefficient_bounds()):
        if _post_combination(draft, variables, lattice.origin, lattice.basis, bounds):
            draft.drop({each.source for each in system})


def _others_on(draft: Draft, system: list[Equation], variables: set[int]) -> list[Primitive]:
    own = {each.source for each in system}
    draft.spend(len(draft.flat.primitives))
    others = [each for each in draft.flat.primitives if each not in own]
    return [each for each in others if not variables.isdisjoint(each.mentions())]


def _tighten(draft: Draft, forms: list[Form]) -> None:
    """One round of propagation."""
    for form in forms:
        lo, hi = draft.builder.bounds(form)
        for variable, weight in form.weights.items():
            domain, size = draft.domains[variable], abs(weight)
            up, down = (-lo // size, hi // size) if weight > 0 else (hi // size, -lo // size)
            draft.builder.narrow(variable, Domain.between(domain.hi - down, domain.lo + up))


def _estimates(draft: Draft, forms: list[Form], variables: list[int]) -> tuple[float, float]:
    """The widest level of a search that fixes the weightiest variable first, and its solutions.

    Both are logarithms. They suppose that each sum is normally distributed.
    """
    spans = {
        each: [abs(form.weights.get(each, 0)) * (draft.domains[each].size - 1) for form in forms]
        for each in variables
    }
    columns = list(zip(*spans.values(), strict=True))
    left = [1 + sum(column) for column in columns]
    widths = [1 + math.isqrt(sum([span * span for span in column])) for column in columns]
    size = level = widest = 0.0
    for place, form in enumerate(forms):  # A total far from the middle is rare.
        lo, hi = draft.builder.bounds(form)
        size -= min(abs(lo + hi), hi - lo) ** 2 / widths[place] ** 2
    for _, variable in sorted([(-max(spans[each]), each) for each in spans]):
        level = size = size + math.log2(draft.domains[variable].size)
        for place, span in enumerate(spans[variable]):
            left[place] -= span
            level += min(math.log2(left[place]) - math.log2(widths[place]), 0.0)
        widest = max(widest, level)
    return widest, level


def _post_rows(draft: Draft, variables: list[int], rows: list[tuple[int, ...]]) -> bool:
    if not rows:
        raise Infeasible
    table = Table([0] * len(variables), Rows(rows))
    for variable, column in zip(variables, table.rows.columns, strict=True):
        draft.builder.narrow(variable, column)
    if len(rows) > 1 and Table in draft.posters:
        draft.builder.post(Native(table, variables, [0] * len(variables), "required", None))
    return len(rows) == 1 or Table in draft.posters


def _post_combination(
    draft: Draft,
    variables: list[int],
    origin: list[int],
    basis: list[list[int]],
    bounds: list[tuple[int, int]],
) -> bool:
    """The variables are the origin, plus new coefficients times the basis. False if too large."""
    reach = [max(-lo, hi) for lo, hi in bounds]
    for place, variable in enumerate(variables):
        most = sum([abs(vector[place]) * reach[at] for at, vector in enumerate(basis)])
        if not draft.fits(Form({variable: 1}, abs(origin[place]) + most)):
            return False
    coefficients = [draft.builder.fresh(lo, hi) for lo, hi in bounds]
    for place, variable in enumerate(variables):
        weights = {each: basis[at][place] for at, each in enumerate(coefficients)}
        draft.builder.require(Form({**weights, variable: -1}, origin[place]), "==")
    draft.flat.leading += coefficients[::-1]  # The last vectors are the longest.
    return True
