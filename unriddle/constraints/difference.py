"""Terms that all differ, or all agree."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations, pairwise

from ..core.arithmetic import Sum
from ..core.codes import names_in, spelt_values
from ..core.conditions import And
from ..core.declarations import as_domain
from ..core.domain import Domain
from ..core.enumerations import (
    Comparables,
    Enumeration,
    coded_terms,
)
from ..core.expressions import Expr
from ..core.operands import leaves_of, members_of
from ..core.rankings import keys_of
from ..core.rationals import has_fractions
from ..core.types import Condition
from .base import Constraint, Refutable, examples, listed
from .nesting import single_items
from .occurrences import few_values_of, totals_of
from .tables import OneOf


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


class AllDifferentExcept(Refutable, parameters=["ignoring"]):
    function = "all_different"

    def __init__(self, xs: Sequence[Expr], ignoring: Domain) -> None:
        super().__init__(xs)
        self.ignoring = ignoring

    def violated(self, values: Sequence[int | None]) -> bool:
        counted = [value for value in values if value is not None and value not in self.ignoring]
        return len(set(counted)) < len(counted)

    def decompose(self) -> Expr:
        xs = self.args
        if (values := few_values_of(xs)) is None:
            terms = [(x, OneOf(x, self.ignoring)) for x in xs]
            return And((a != b) | ignored for (a, ignored), (b, _) in combinations(terms, 2))
        totals = totals_of(xs, (value for value in values if value not in self.ignoring))
        return And(total <= 1 for total in totals.values())

    def spell(self, args: Sequence[str]) -> str:
        ignored = spelt_values(self.ignoring, self.args) if names_in(self.args) else self.ignoring
        return f"all_different({listed(args)}, ignoring={ignored})"


class AllEqual(Constraint, parameters=[]):
    function = "all_equal"

    def meaning(self, values: Sequence[int]) -> bool:
        return len(set(values)) <= 1

    def decompose(self) -> Expr:
        return And(a == b for a, b in pairwise(self.args))


@examples(
    (([1, 2, 0],), True),
    (([],), True),
    (([1, 2, 1],), False),
    (([0, 2, 0], (0,)), True),
    (([0, 2, 2], (0, 1)), False),
)
def all_different(xs: Comparables, *, ignoring: Iterable[Hashable] = ()) -> Condition:
    """The condition that no two terms are equal.

    Args:
        xs: A list or an array of terms.
        ignoring: Values that may occur any number of times, such as one that stands for "nobody".

    >>> from unriddle import Model, all_different, count
    >>> model = Model()
    >>> model.add(all_different(model.int_array("x", 3, 1, 3)))
    >>> count(model)
    6
    """
    xs = single_items(xs, "all_different", "all_different_rows(rows)")
    if has_fractions(items := leaves_of(xs, "all_different", compared=True)):
        keys = keys_of([*items, *members_of(ignoring, "ignoring=")])
        items, ignoring = keys[: len(items)], keys[len(items) :]
    terms, numbering = coded_terms(items, "all_different")
    if isinstance(ignoring, range | Domain) and not isinstance(numbering, Enumeration):
        ignored = as_domain(ignoring, "ignoring=")
    else:
        ignored = Domain.of(numbering.codes_of(ignoring))
    return AllDifferentExcept(terms, ignored) if ignored.size else AllDifferent(terms)


@examples((([2, 2, 2],), True), (([],), True), (([2, 2, 1],), False))
def all_equal(xs: Comparables) -> Condition:
    """The condition that every term has the same value.

    Args:
        xs: A list or an array of terms.

    >>> from unriddle import Model, all_equal, count
    >>> model = Model()
    >>> model.add(all_equal(model.int_array("x", 3, 1, 4)))
    >>> count(model)
    4
    """
    xs = single_items(xs, "all_equal", "all_of(all_equal(column) for column in zip(*rows))")
    return AllEqual(coded_terms(keys_of(leaves_of(xs, "all_equal", compared=True)), "all_equal")[0])
