"""Terms in order."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ..core.arrays import as_terms
from ..core.errors import ModelError
from ..core.expressions import And, Expr, Truth
from .base import Constraint, examples, listed


class Increasing(Constraint):
    function = "increasing"
    _compares_terms = True

    def __init__(self, xs: Any, *, strict: bool) -> None:
        super().__init__(xs)
        self.strict = strict

    def meaning(self, values: Sequence[int]) -> bool:
        return all(a < b if self.strict else a <= b for a, b in pairwise(values))

    def violated(self, values: Sequence[int | None]) -> bool:
        return not self.meaning([value for value in values if value is not None])

    def decompose(self) -> Expr:
        return And(a < b if self.strict else a <= b for a, b in pairwise(self.args))

    def spell(self, args: Sequence[str]) -> str:
        return f"increasing({listed(args)}, strict={self.strict})"


class LexLeq(Constraint):
    def __init__(self, xs: Sequence[Expr], ys: Sequence[Expr]) -> None:
        super().__init__([*xs, *ys])
        self.split = len(xs)

    def meaning(self, values: Sequence[int]) -> bool:
        return list(values[: self.split]) <= list(values[self.split :])

    def violated(self, values: Sequence[int | None]) -> bool:
        for x, y in zip(values[: self.split], values[self.split :], strict=False):
            if x is None or y is None or x != y:
                return x is not None and y is not None and x > y
        return False

    def decompose(self) -> Expr:
        xs, ys = self.args[: self.split], self.args[self.split :]
        rest: Expr = Truth(int(len(xs) <= len(ys)))
        for x, y in reversed(list(zip(xs, ys, strict=False))):
            rest = (x <= y) & ((x < y) | rest)
        return rest

    def spell(self, args: Sequence[str]) -> str:
        return f"lex_leq({listed(args[: self.split])}, {listed(args[self.split :])})"


@examples((([1, 1, 2],), True), (([],), True), (([1, 1, 2], True), False), (([2, 1],), False))
def increasing(xs: Any, strict: bool = False) -> Expr:
    """No term is less than the one before it; nor equal to it, if strict."""
    if isinstance(strict, Expr):
        raise ModelError("increasing takes its terms in one list: write increasing([x, y])")
    return Increasing(xs, strict=bool(strict))


@examples(
    (([1, 2], [2, 0]), True), (([1], [1, 0]), True), (([1, 0], [1]), False), (([2], [1]), False)
)
def lex_leq(xs: Any, ys: Any) -> Expr:
    """`xs <= ys`, as Python compares lists."""
    return LexLeq(as_terms(xs, "lex_leq"), as_terms(ys, "lex_leq"))
