"""Terms in order."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise, takewhile
from typing import Any

from ..core.codes import spelt_values
from ..core.conditions import And, Or
from ..core.enumerations import Comparables, coded_terms
from ..core.expressions import Expr
from ..core.operands import leaves_of
from ..core.rankings import keys_of
from ..core.types import Condition, Terms
from ..runtime.errors import ModelError
from .base import Constraint, Refutable, examples, listed
from .nesting import single_items


class Increasing(Constraint, parameters=["strict"]):
    function = "increasing"

    def __init__(self, xs: Any, *, strict: bool) -> None:
        super().__init__(xs)
        self.strict = strict

    def meaning(self, values: Sequence[int]) -> bool:
        return all(a < b if self.strict else a <= b for a, b in pairwise(values))

    def violated(self, values: Sequence[int | None]) -> bool:
        return not self.meaning([value for value in values if value is not None])

    def decompose(self) -> Expr:
        return And(a < b if self.strict else a <= b for a, b in pairwise(self.args))


class ValuePrecedence(Refutable, parameters=["values"]):
    function = "value_precedence"

    def __init__(self, xs: Sequence[Expr], values: Sequence[int]) -> None:
        super().__init__(xs)
        self.values = tuple(values)

    def violated(self, values: Sequence[int | None]) -> bool:
        known = takewhile(lambda value: value is not None, values)
        ordered = set(self.values)
        appearing = tuple(value for value in dict.fromkeys(known) if value in ordered)
        return appearing != self.values[: len(appearing)]

    def decompose(self) -> Expr:
        rules: list[Expr] = []
        for earlier, later in pairwise(self.values):
            seen: Expr = Or([])
            for x in self.args:
                rules.append((x != later) | seen)
                seen |= x == earlier
        return And(rules)

    def spell(self, args: Sequence[str]) -> str:
        return f"value_precedence({listed(args)}, {spelt_values(self.values, self.args)})"


@examples((([1, 1, 2],), True), (([],), True), (([1, 1, 2], True), False), (([2, 1],), False))
def increasing(xs: Terms, strict: bool = False) -> Condition:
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
    in_order = f"all_of({'lex_less' if strict else 'lex_leq'}(a, b) for a, b in pairwise(rows))"
    items = leaves_of(single_items(xs, "increasing", in_order), "increasing")
    return Increasing(keys_of(items), strict=bool(strict))


@examples(
    (([2, 0, 2, 1], (2, 1)), True),
    (([0, 0], (0, 1, 2)), True),
    (([], (1, 2)), True),
    (([0, 2], (0, 1, 2)), False),
    (([1, 2], (2, 1)), False),
)
def value_precedence(xs: Comparables, values: Iterable[Hashable]) -> Condition:
    """The condition that each of the values first appears only after the one before it has.

    Where values are interchangeable, as colours or tables are, it keeps one of each renaming.

    Args:
        xs: A list or an array of terms.
        values: In order. The last of them need not appear, and other values may be anywhere.

    >>> from unriddle import Model, count, value_precedence
    >>> model = Model()
    >>> model.add(value_precedence(model.int_array("x", 3, 1, 3), [1, 2, 3]))
    >>> count(model)  # 111, 112, 121, 122 and 123
    5
    """
    terms, numbering = coded_terms(xs, "value_precedence")
    if isinstance(values, set | frozenset):
        raise ModelError("value_precedence takes its values in order, and a set has none: sort it")
    if len(set(codes := numbering.codes_of(values))) < len(codes):
        raise ModelError("value_precedence got a value twice: give each once")
    return ValuePrecedence(terms, codes)
