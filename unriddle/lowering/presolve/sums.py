"""`sums`: an equation on a few small variables is told which of them differ.

If all do, only some sets of values make its total: three different digits make 7 only as 1 + 2 + 4.
`learn` works those out as it posts, since its proofs need them too.
"""

from __future__ import annotations

from typing import Final

from ..builder import Infeasible
from ..flat import Combinations, DistinctSum, Primitive
from ..forms import Form
from .draft import Draft, Equation
from .unequal import WORD, Unequal

_MOST_TERMS: Final = 40
_MOST_VALUES: Final = 16
_FEW_VALUES: Final = 12  # With 16, magic squares took half the nodes, and four times as long.
_MOST_SETS: Final = 40
_HEAVIEST: Final = 100


def run(draft: Draft) -> None:
    if DistinctSum not in draft.posters or Combinations not in draft.posters:
        return
    small = [each for each in draft.equations() if _is_small(draft, each)]
    if not small:
        return
    unequal, gone = Unequal(draft), set[Primitive]()
    known: dict[tuple[int, int, int], list[int] | None] = {}
    for equation in small:
        form = equation.form
        groups = _grouped(unequal, form)
        if all([len(group) == 1 for group in groups]):
            continue
        weights, sets = [form.weights[group[0]] for group in groups], None
        if len(groups) == 1 and abs(weights[0]) == 1:
            origin = min([draft.domains[variable].lo for variable in groups[0]])
            values, size = _values_of(draft, groups[0], origin), len(groups[0])
            key = values, size, -form.constant * weights[0] - origin * size
            if key not in known:
                known[key] = _sets_with_total(*key)
            if (sets := known[key]) == []:
                raise Infeasible
            if sets is not None:
                draft.builder.post(unequal.combinations(groups[0], origin, sets))
                gone.add(equation.source)
        if sets is None and _span(draft, form) < _FEW_VALUES:
            draft.builder.post(DistinctSum(groups, weights, -form.constant))
            gone.add(equation.source)
    draft.drop(gone)


def _is_small(draft: Draft, equation: Equation) -> bool:
    if not 2 <= len(equation.form.weights) <= _MOST_TERMS or equation.heaviest > _HEAVIEST:
        return False
    return 2 <= _span(draft, equation.form) < _MOST_VALUES


def _span(draft: Draft, form: Form) -> int:
    """From the least value of any of its variables to the greatest; or more, if those are large."""
    lo, hi = WORD, -WORD
    for variable in form.weights:
        lo, hi = min(lo, draft.domains[variable].lo), max(hi, draft.domains[variable].hi)
    return hi - lo if max(-lo, hi) < WORD else WORD


def _grouped(unequal: Unequal, form: Form) -> list[list[int]]:
    """Its variables, in groups that have one weight and all differ."""
    by_weight: dict[int, list[int]] = {}
    for variable, weight in form.weights.items():
        by_weight.setdefault(weight, []).append(variable)
    return [group for variables in by_weight.values() for group in unequal.groups(variables)]


def _values_of(draft: Draft, variables: list[int], origin: int) -> int:
    """Those that some variable can take, with bit i for `origin + i`."""
    bits = 0
    for variable in variables:
        for lo, hi in draft.domains[variable].intervals:
            bits |= (2 << (hi - origin)) - (1 << (lo - origin))
    return bits


def _sets_with_total(values: int, size: int, total: int) -> list[int] | None:
    """The subsets of these bits, of this size, whose places add up so. None if there are many."""
    sets: list[int] = []
    _extend(sets, 0, values, size, total)
    return sets if len(sets) <= _MOST_SETS else None


def _extend(sets: list[int], chosen: int, values: int, size: int, total: int) -> None:
    if not size and not total:
        sets.append(chosen)
    while size and values and len(sets) <= _MOST_SETS:
        top = values.bit_length() - 1
        values ^= 1 << top
        rest = (size - 1) * (size - 2) // 2  # The least that the others can add up to.
        if total > top * size - size * (size - 1) // 2:
            return
        if total >= top + rest:
            _extend(sets, chosen | 1 << top, values, size - 1, total - top)
