"""How often values occur."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, overload

from ..core.arithmetic import Sum
from ..core.codes import names_in, spelt_value
from ..core.conditions import And, Or
from ..core.decomposition import TermDecomposition, auxiliary
from ..core.domain import Domain
from ..core.enumerations import Comparables, EnumTerm, coded_terms
from ..core.expressions import Constant, Expr, Term, as_term
from ..core.numbers import Bounds
from ..core.operands import leaves_of
from ..core.rankings import keys_of
from ..core.types import Condition, Nested, Terms
from ..runtime.errors import ModelError
from .base import Constraint, Refutable, examples, listed
from .nesting import single_items
from .occurrences import domains_of, few_values_of, takers_of, totals_of
from .tables import OneOf


class CountOf(Expr):
    """How many operands equal the last one."""

    def meaning(self, values: Sequence[int]) -> int:
        return values.count(values[-1]) - 1

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        least, most = ranges[-1]
        surely = sum(lo == hi == least == most for lo, hi in ranges[:-1])
        return surely, sum(lo <= most and least <= hi for lo, hi in ranges[:-1])

    def decompose(self) -> Expr:
        *xs, value = self.args
        # Its bounds must be no looser than this node's, which a power above may rely on.
        sought = value.lo, value.hi
        unsure = [x == value for x in xs if self.bounds([(x.lo, x.hi), sought]) == (0, 1)]
        return Sum(unsure, [1] * len(unsure), self.lo)

    def spell(self, args: Sequence[str]) -> str:
        return f"count_of({listed(args[:-1])}, {args[-1]})"


class Cardinality(Refutable, parameters=["counted", "ranges"]):
    """Each `counted` value has an operand for its count. `ranges` gives others' allowed counts."""

    function = "cardinality"
    ranges: dict[int, range] | None = None

    def __init__(self, xs: Sequence[Expr], counts: Mapping[int, Term | range]) -> None:
        exact = {value: n for value, n in counts.items() if not isinstance(n, range)}
        super().__init__(xs, [*map(as_term, exact.values())])
        self.counted = tuple(exact)
        self.ranges = {value: n for value, n in counts.items() if isinstance(n, range)} or None

    def violated(self, values: Sequence[int | None]) -> bool:
        xs, counts = self.grouped(values)
        seen = Counter(xs)
        return any(
            count is not None and not 0 <= count - seen[value] <= seen[None]
            for value, count in zip(self.counted, counts, strict=True)
        ) or any(
            not any(seen[value] + more in allowed for more in range(seen[None] + 1))
            for value, allowed in (self.ranges or {}).items()
        )

    def decompose(self) -> Expr:
        xs, counts = self.grouped(self.args)
        ranges = {value: _up_to(len(xs), each) for value, each in (self.ranges or {}).items()}
        totals = totals_of(xs, [*self.counted, *ranges])
        rules = [totals[value] == count for value, count in zip(self.counted, counts, strict=True)]
        rules += [_within(totals[value], allowed) for value, allowed in ranges.items()]
        # One value that is not counted, such as a day off, takes up the rest. Search needs telling.
        narrow = all(domain.size <= len(totals) + 1 for domain in domains_of(xs))
        others = [v for v in (narrow and few_values_of(xs)) or () if v not in totals]
        if len(others) == 1 < len(totals):
            rest, sizes = totals_of(xs, others)[others[0]], [*counts, *ranges.values()]
            least, most = sum(n.lo for n in sizes), sum(n.hi for n in sizes)
            rules.append(_within(rest, Domain.between(len(xs) - most, len(xs) - least)))
        return And(rules)

    def spell(self, args: Sequence[str]) -> str:
        split = len(self.grouped(self.args)[0])
        pairs = [*zip(self.counted, args[split:], strict=False), *(self.ranges or {}).items()]
        names = names_in(self.args[:split])
        counts = (f"{spelt_value(value, names)}: {count}" for value, count in pairs)
        return f"cardinality({listed(args[:split])}, {{{', '.join(counts)}}})"


def _up_to(most: int, counts: range) -> Domain:
    if counts.step == 1:
        return Domain.between(max(counts.start, 0), min(counts.stop - 1, most))
    return Domain.of(count for count in range(most + 1) if count in counts)


def _within(total: Expr, allowed: Domain) -> Expr:
    """Bounds need no variable for the total."""
    if len(allowed.intervals) != 1:
        return OneOf(total, allowed)
    return And([total >= allowed.lo, total <= allowed.hi])


class CountDistinct(Expr):
    function = "count_distinct"

    def meaning(self, values: Sequence[int]) -> int:
        return len(set(values))

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        if not ranges:
            return 0, 0
        known = {lo for lo, hi in ranges if lo == hi}
        span = max(hi for _, hi in ranges) - min(lo for lo, _ in ranges) + 1
        return max(len(known), 1), min(len(known) + sum(lo < hi for lo, hi in ranges), span)

    def decompose(self) -> Expr | TermDecomposition:
        if self.lo == self.hi:
            return Constant(self.lo)
        count = auxiliary(self.lo, self.hi)
        return TermDecomposition(count, NValue(self.args, count))


class NValue(Constraint, parameters=[]):
    """The last operand is the number of distinct values among the others."""

    def meaning(self, values: Sequence[int]) -> bool:
        return len(set(values[:-1])) == values[-1]

    def decompose(self) -> Expr:
        *xs, count = self.args
        if (values := few_values_of(xs)) is None:
            news: list[Expr] = [And(x != y for y in xs[:place]) for place, x in enumerate(xs)]
        else:
            takers = takers_of(xs, values).items()
            news = [Or(xs[place] == value for place in places) for value, places in takers]
        return Sum(news, [1] * len(news)) == count


@overload
def count_of(xs: Terms, value: Term) -> Expr: ...
@overload
def count_of(xs: Nested[EnumTerm[Any] | Hashable], value: EnumTerm[Any]) -> Expr: ...
@overload
def count_of(xs: Nested[EnumTerm[Any]], value: Hashable) -> Expr: ...
@examples((([1, 2, 1], 1), 2), (([], 1), 0))
def count_of(xs: Iterable[object], value: object) -> Expr:
    """The term for how many of `xs` equal `value`.

    Args:
        xs: A list or an array of terms.
        value: A number, a named value, or any other term.

    >>> from unriddle import Model, count, count_of
    >>> model = Model()
    >>> model.add(count_of(model.int_array("dice", 3, 1, 6), 6) == 2)
    >>> count(model)
    15
    """
    *items, value = keys_of([*leaves_of(xs, "count_of", compared=True), value])
    terms, numbering = coded_terms(items, "count_of", value)
    return CountOf([*terms, numbering.term(value)])


@examples((([1, 2, 1],), 2), (([1, 900],), 2), (([],), 0))
def count_distinct(xs: Comparables) -> Expr:
    """The term for how many different values the terms have: Python's `len(set(xs))`.

    Args:
        xs: A list or an array of terms.

    >>> from unriddle import Model, count, count_distinct
    >>> model = Model()
    >>> model.add(count_distinct(model.int_array("dice", 3, 1, 6)) == 1)
    >>> count(model)
    6
    """
    xs = single_items(xs, "count_distinct", "count_distinct(a * n + b for a, b in rows)")
    items = keys_of(leaves_of(xs, "count_distinct", compared=True))
    return CountDistinct(coded_terms(items, "count_distinct")[0])


@examples(
    (([1, 2, 1], {1: 2, 0: 0}), True),
    (([], {}), True),
    (([1, 2, 1], {1: range(2, 4), 2: 1}), True),
    (([1, 2], {1: 2}), False),
    (([1, 2], {1: range(0, 3, 2)}), False),
)
def cardinality(xs: Comparables, counts: Mapping[Any, Term | range]) -> Condition:
    """The condition that each value in `counts` occurs that many times among `xs`.

    Args:
        xs: A list or an array of terms.
        counts: A dict from values to numbers or other terms; or to a `range` of numbers, which as
            always leaves out its end. Other values may occur freely.

    >>> from unriddle import Model, cardinality, count
    >>> model = Model()
    >>> model.add(cardinality(model.int_array("x", 3, 1, 3), {1: 2, 2: 1}))
    >>> count(model)  # 112, 121 and 211
    3
    """
    if not isinstance(counts, Mapping):
        raise ModelError("cardinality takes a dict of counts: write {value: count}")
    if any(isinstance(count, tuple | list | set) for count in counts.values()):
        raise ModelError("a count is a number, a term or a range: for 1 or 2, write range(1, 3)")
    terms, numbering = coded_terms(xs, "cardinality")
    return Cardinality(terms, {numbering.code(value): count for value, count in counts.items()})
