"""How often values occur."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ..core.arrays import as_terms
from ..core.errors import ModelError
from ..core.expressions import And, Expr, Sum, Term, as_term
from ..core.numbers import Bounds, whole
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


class Cardinality(Constraint):
    def __init__(self, xs: Sequence[Expr], counts: Mapping[int, Term]) -> None:
        super().__init__([*xs, *map(as_term, counts.values())])
        self.split, self.counted = len(xs), list(counts)

    def meaning(self, values: Sequence[int]) -> bool:
        xs, counts = values[: self.split], values[self.split :]
        return [xs.count(value) for value in self.counted] == list(counts)

    def violated(self, values: Sequence[int | None]) -> bool:
        xs, counts = values[: self.split], values[self.split :]
        return any(
            count is not None and not 0 <= count - xs.count(value) <= xs.count(None)
            for value, count in zip(self.counted, counts, strict=True)
        )

    def decompose(self) -> Expr:
        xs, counts = self.args[: self.split], self.args[self.split :]
        return And(count_of(xs, v) == n for v, n in zip(self.counted, counts, strict=True))

    def spell(self, args: Sequence[str]) -> str:
        counts = (f"{v}: {n}" for v, n in zip(self.counted, args[self.split :], strict=False))
        return f"cardinality({listed(args[: self.split])}, {{{', '.join(counts)}}})"


@examples((([1, 2, 1], 1), 2), (([], 1), 0))
def count_of(xs: Any, value: Term) -> Expr:
    """How many of the terms equal `value`."""
    return CountOf([*as_terms(xs, "count_of", compared=True), as_term(value)])


@examples((([1, 2, 1], {1: 2, 0: 0}), True), (([], {}), True), (([1, 2], {1: 2}), False))
def cardinality(xs: Any, counts: Mapping[int, Term]) -> Expr:
    """Each value in `counts` occurs that many times. Other values are free."""
    if not isinstance(counts, Mapping):
        raise ModelError("cardinality takes a dict of counts: write {value: count}")
    wanted = {whole(value, "a value in cardinality"): count for value, count in counts.items()}
    return Cardinality(as_terms(xs, "cardinality", compared=True), wanted)
