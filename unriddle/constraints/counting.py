"""How often values occur."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ..core.codes import names_in, spelt_value
from ..core.enumerations import coded_terms
from ..core.errors import ModelError
from ..core.expressions import And, Expr, Sum, Term, as_term
from ..core.numbers import Bounds
from .base import Constraint, examples, listed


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


class Cardinality(Constraint, parameters=["counted"]):
    function = "cardinality"

    def __init__(self, xs: Sequence[Expr], counts: Mapping[int, Term]) -> None:
        super().__init__(xs, [*map(as_term, counts.values())])
        self.counted = tuple(counts)

    def meaning(self, values: Sequence[int]) -> bool:
        return not self.violated(values)

    def violated(self, values: Sequence[int | None]) -> bool:
        xs, counts = self.grouped(values)
        seen = Counter(xs)
        return any(
            count is not None and not 0 <= count - seen[value] <= seen[None]
            for value, count in zip(self.counted, counts, strict=True)
        )

    def decompose(self) -> Expr:
        xs, counts = self.grouped(self.args)
        # Each term is compared only with the values within its bounds.
        values = sorted(self.counted)
        candidates: dict[int, list[Expr]] = {value: [] for value in values}
        for x in xs:
            for value in values[bisect_left(values, x.lo) : bisect_right(values, x.hi)]:
                candidates[value].append(x)
        totals = (_matches(candidates[value], as_term(value)) for value in self.counted)
        return And(total == count for total, count in zip(totals, counts, strict=True))

    def spell(self, args: Sequence[str]) -> str:
        split = len(self.grouped(self.args)[0])
        names, pairs = names_in(self.args[:split]), zip(self.counted, args[split:], strict=False)
        counts = (f"{spelt_value(value, names)}: {count}" for value, count in pairs)
        return f"cardinality({listed(args[:split])}, {{{', '.join(counts)}}})"


def _matches(xs: Sequence[Expr], value: Expr) -> Expr:
    return Sum([x == value for x in xs], [1] * len(xs))


@examples((([1, 2, 1], 1), 2), (([], 1), 0))
def count_of(xs: Any, value: Any) -> Expr:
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
    terms, numbering = coded_terms(xs, "count_of", value)
    return CountOf([*terms, numbering.term(value)])


@examples((([1, 2, 1], {1: 2, 0: 0}), True), (([], {}), True), (([1, 2], {1: 2}), False))
def cardinality(xs: Any, counts: Mapping[Any, Term]) -> Expr:
    """The condition that each value in `counts` occurs that many times among `xs`.

    Args:
        xs: A list or an array of terms.
        counts: A dict from values to numbers or other terms. Other values may occur freely.

    >>> from unriddle import Model, cardinality, count
    >>> model = Model()
    >>> model.add(cardinality(model.int_array("x", 3, 1, 3), {1: 2, 2: 1}))
    >>> count(model)  # 112, 121 and 211
    3
    """
    if not isinstance(counts, Mapping):
        raise ModelError("cardinality takes a dict of counts: write {value: count}")
    terms, numbering = coded_terms(xs, "cardinality")
    return Cardinality(terms, {numbering.code(value): count for value, count in counts.items()})
