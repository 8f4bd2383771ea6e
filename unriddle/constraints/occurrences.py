"""Which terms can take which values, for decompositions that go a value at a time."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from ..core.arithmetic import Sum
from ..core.domain import Domain
from ..core.expressions import Expr, Variable


def takers_of(xs: Sequence[Expr], values: Iterable[int]) -> dict[int, list[int]]:
    """For each of the values, the places of the terms that it is within the bounds of."""
    takers: dict[int, list[int]] = {value: [] for value in values}
    ordered = sorted(takers)
    for place, x in enumerate(xs):
        for value in ordered[bisect_left(ordered, x.lo) : bisect_right(ordered, x.hi)]:
            takers[value].append(place)
    return takers


def totals_of(xs: Sequence[Expr], values: Iterable[int]) -> dict[int, Expr]:
    """For each of the values, the term for how many of the terms take it."""
    return {
        value: Sum([xs[place] == value for place in places], [1] * len(places))
        for value, places in takers_of(xs, values).items()
    }


def domains_of(xs: Sequence[Expr]) -> list[Domain]:
    return [x.domain if isinstance(x, Variable) else Domain.between(x.lo, x.hi) for x in xs]


def few_values_of(xs: Sequence[Expr]) -> list[int] | None:
    """Every value that they can take; or None, if it is less work to go a pair at a time."""
    domains = domains_of(xs)
    if sum(domain.size for domain in domains) > 2 * len(xs) ** 2:
        return None
    return sorted({value for domain in set(domains) for value in domain})
