"""Terms that all differ, or all agree."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import Any

from ..core.enumerations import coded_terms
from ..core.expressions import And, Expr, Sum
from .base import Constraint, examples


class AllDifferent(Constraint, parameters=[]):
    function = "all_different"

    def meaning(self, values: Sequence[int]) -> bool:
        return len(set(values)) == len(values)

    def violated(self, values: Sequence[int | None]) -> bool:
        return not self.meaning([value for value in values if value is not None])

    def decompose(self) -> Expr:
        xs = self.args
        lo, hi = min((x.lo for x in xs), default=0), max((x.hi for x in xs), default=0)
        if len(xs) < 8 or hi - lo > 2 * len(xs):
            return And(a != b for a, b in combinations(xs, 2))
        return And(Sum([x == v for x in xs], [1] * len(xs)) <= 1 for v in range(lo, hi + 1))


class AllEqual(Constraint, parameters=[]):
    function = "all_equal"

    def meaning(self, values: Sequence[int]) -> bool:
        return len(set(values)) <= 1

    def decompose(self) -> Expr:
        return And(a == b for a, b in pairwise(self.args))


@examples((([1, 2, 0],), True), (([],), True), (([1, 2, 1],), False))
def all_different(xs: Any) -> Expr:
    """The condition that no two terms are equal.

    Args:
        xs: A list or an array of terms.

    >>> from unriddle import Model, all_different, count
    >>> model = Model()
    >>> model.add(all_different(model.int_array("x", 3, 1, 3)))
    >>> count(model)
    6
    """
    return AllDifferent(coded_terms(xs, "all_different")[0])


@examples((([2, 2, 2],), True), (([],), True), (([2, 2, 1],), False))
def all_equal(xs: Any) -> Expr:
    """The condition that every term has the same value.

    Args:
        xs: A list or an array of terms.

    >>> from unriddle import Model, all_equal, count
    >>> model = Model()
    >>> model.add(all_equal(model.int_array("x", 3, 1, 4)))
    >>> count(model)
    4
    """
    return AllEqual(coded_terms(xs, "all_equal")[0])
