"""One list of terms before another, in the order of a dictionary."""

from __future__ import annotations

from collections.abc import Sequence

from ..core.expressions import Expr, Truth
from ..core.types import Condition, Terms
from .base import Constraint, examples
from .nesting import side_by_side


class LexLeq(Constraint, parameters=[]):
    function = "lex_leq"
    strict = False

    @property
    def allows_tie(self) -> bool:
        """Whether it holds if the lists are equal as far as the shorter one goes."""
        xs, ys = self.grouped(self.args)
        return len(xs) < len(ys) if self.strict else len(xs) <= len(ys)

    def meaning(self, values: Sequence[int]) -> bool:
        xs, ys = self.grouped(values)
        return list(xs) < list(ys) or (list(xs) == list(ys) and self.allows_tie)

    def violated(self, values: Sequence[int | None]) -> bool:
        for x, y in zip(*self.grouped(values), strict=False):
            if x is None or y is None or x != y:
                return x is not None and y is not None and x > y
        return False

    def decompose(self) -> Expr:
        rest: Expr = Truth(int(self.allows_tie))
        for x, y in reversed(list(zip(*self.grouped(self.args), strict=False))):
            rest = (x <= y) & ((x < y) | rest)
        return rest


class LexLess(LexLeq, parameters=[]):
    function = "lex_less"
    strict = True


@examples(
    (([1, 2], [2, 0]), True), (([1], [1, 0]), True), (([1, 0], [1]), False), (([2], [1]), False)
)
def lex_leq(xs: Terms, ys: Terms) -> Condition:
    """`xs <= ys`, as Python compares lists: the first place where they differ decides.

    Args:
        xs, ys: Lists of terms. If one is the start of the other, the shorter comes first.

    >>> from unriddle import Model, count, lex_leq
    >>> model = Model()
    >>> model.add(lex_leq(model.int_array("x", 2, 0, 2), [1, 1]))
    >>> count(model)  # 00, 01, 02, 10 and 11
    5
    """
    return LexLeq(*side_by_side(xs, ys, "lex_leq"))


@examples(
    (([1, 2], [2, 0]), True), (([1], [1, 0]), True), (([1, 0], [1, 0]), False), (([], []), False)
)
def lex_less(xs: Terms, ys: Terms) -> Condition:
    """`xs < ys`, as Python compares lists: the first place where they differ decides.

    Args:
        xs, ys: Lists of terms. If one is the start of the other, the shorter comes first.

    >>> from unriddle import Model, count, lex_less
    >>> model = Model()
    >>> model.add(lex_less(model.int_array("x", 2, 0, 2), [1, 1]))
    >>> count(model)  # 00, 01, 02 and 10
    4
    """
    return LexLess(*side_by_side(xs, ys, "lex_less"))
