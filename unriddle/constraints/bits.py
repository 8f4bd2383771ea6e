"""Operations on the bits of whole numbers, which are in two's complement of any length."""

# mypy: disable-error-code="overload-overlap"

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, overload

from ..core.arrays import Array, has_axes, item_by_item
from ..core.expressions import Expr, Term, as_term
from ..core.numbers import Bounds, bitwise_bounds
from ..core.types import Terms
from .base import examples


class Bitwise(Expr):
    operation: ClassVar[Callable[[int, int], int]]

    def meaning(self, values: Sequence[int]) -> int:
        return type(self).operation(*values)

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        (a, most_a), (b, most_b) = ranges
        if (a, b) == (most_a, most_b):
            return (value := self.meaning([a, b])), value
        return bitwise_bounds(ranges[0], ranges[1], masks=isinstance(self, BitAnd))

    def spell(self, args: Sequence[str]) -> str:
        return f"{self.function}({', '.join(args)})"


class BitAnd(Bitwise):
    function, operation = "bit_and", operator.and_


class BitOr(Bitwise):
    function, operation = "bit_or", operator.or_


class BitXor(Bitwise):
    function, operation = "bit_xor", operator.xor


def on_pairs(kind: type[Expr], a: object, b: object) -> Expr | Array:
    """A node on two terms; or if either is an array, one for each pair of items."""
    if has_axes(a) or has_axes(b):
        return item_by_item(lambda *pair: kind(pair), a, b)
    return kind([as_term(a), as_term(b)])


@overload
def bit_and(a: Term, b: Term) -> Expr: ...
@overload
def bit_and(a: Term | Terms, b: Term | Terms) -> Array: ...
@examples(((3, 2), 2), ((-2, 3), 2), ((-3, -2), -4))
def bit_and(a: Term | Terms, b: Term | Terms) -> Any:
    """The term that has the bits which are in both: Python's `a & b`, on numbers.

    The operators `&`, `|` and `^` are kept for conditions, so that `x == 1 & y == 2`, which Python
    reads as `x == (1 & y) == 2`, is refused. `<<` and `>>` work as in Python, and are undefined for
    a negative count.

    Nothing overflows, so mask a result to keep it within a word: `bit_and(x << 13, 2**32 - 1)`, or
    `(x << 13) % 2**32`. Words, and the arithmetic on them, become logic gates. So they may have 64
    bits or more, though in a proof a variable may have only 60.

    Args:
        a, b: Terms, which may be negative. Arrays are taken item by item.

    >>> from unriddle import Model, bit_and, count
    >>> model = Model()
    >>> x = model.int_var("x", 1, 2**64 - 1)
    >>> model.add(bit_and(x, x - 1) == 0)
    >>> count(model)  # The powers of two.
    64
    """
    return on_pairs(BitAnd, a, b)


@overload
def bit_or(a: Term, b: Term) -> Expr: ...
@overload
def bit_or(a: Term | Terms, b: Term | Terms) -> Array: ...
@examples(((1, 2), 3), ((-4, 1), -3), ((-3, -2), -1))
def bit_or(a: Term | Terms, b: Term | Terms) -> Any:
    """The term that has the bits which are in either: Python's `a | b`, on numbers.

    Args:
        a, b: As for `bit_and`.

    >>> from unriddle import Model, bit_or, solve
    >>> model = Model()
    >>> x = model.int_var("x", 0, 255)
    >>> model.add(bit_or(x << 4, x >> 4) % 256 == 0xAB)  # A byte, rotated.
    >>> hex(solve(model).solution[x])
    '0xba'
    """
    return on_pairs(BitOr, a, b)


@overload
def bit_xor(a: Term, b: Term) -> Expr: ...
@overload
def bit_xor(a: Term | Terms, b: Term | Terms) -> Array: ...
@examples(((3, 1), 2), ((-1, 2), -3), ((-3, -2), 3))
def bit_xor(a: Term | Terms, b: Term | Terms) -> Any:
    """The term that has the bits which are in just one: Python's `a ^ b`, on numbers.

    Args:
        a, b: As for `bit_and`.

    >>> from unriddle import Model, bit_xor, solve
    >>> model = Model()
    >>> x = model.int_var("x", 0, 255)
    >>> model.add(bit_xor(x, x >> 1) == 0b1100)  # Its Gray code.
    >>> solve(model).solution[x]
    8
    """
    return on_pairs(BitXor, a, b)
