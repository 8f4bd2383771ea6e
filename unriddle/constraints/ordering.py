"""Terms in order."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ..core.errors import ModelError
from ..core.expressions import And, Expr
from .base import Constraint, examples


class Increasing(Constraint, parameters=["strict"]):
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


@examples((([1, 1, 2],), True), (([],), True), (([1, 1, 2], True), False), (([2, 1],), False))
def increasing(xs: Any, strict: bool = False) -> Expr:
    """The condition that no term is less than the one before it.

    Args:
        xs: A list or an array of terms.
        strict: If true, no term may equal the one before it either.

    >>> from unriddle import Model, increasing, solve
    >>> model = Model()
    >>> model.add(increasing(model.int_array("x", 3, 1, 3), strict=True))
    >>> solve(model).solution["x"]
    [1, 2, 3]
    """
    if isinstance(strict, Expr):
        raise ModelError("increasing takes its terms in one list: write increasing([x, y])")
    return Increasing(xs, strict=bool(strict))
