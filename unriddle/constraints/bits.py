"""Operations on the bits of whole numbers, which are in two's complement of any length."""

# mypy: disable-error-code="overload-overlap"

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, ClassVar, overload

from ..core.arrays import Array, has_axes, item_by_item
from ..core.expressions import Constant, Expr, Term, as_term
from ..core.numbers import Bounds, bitwise_bounds
from ..core.operands import as_terms
from ..core.types import Terms
from ..runtime.errors import ModelError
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


def folded(kind: type[Expr], operands: Sequence[Any]) -> Any:
    """Nodes that join terms in turn; or arrays, item by item; or the items of one collection."""
    if len(operands) == 1:
        operands = as_terms(operands[0], kind.function)
    if not operands:
        raise ModelError(f"{kind.function} has no terms: give it one or more")
    if any(map(has_axes, operands)):
        return item_by_item(lambda *terms: folded(kind, terms), *operands)
    first, *others = map(as_term, operands)
    return reduce(lambda a, b: kind([a, b]), others or [Constant(-(kind is BitAnd))], first)


@overload
def bit_and(a: Terms) -> Expr: ...
@overload
def bit_and(a: Term, *others: Term) -> Expr: ...
@overload
def bit_and(a: Term | Terms, *others: Term | Terms) -> Array: ...
@examples(((3, 2), 2), ((-2, 3), 2), ((-3, -2), -4))
def bit_and(a: Term | Terms, *others: Term | Terms) -> Any:
    """The term that has the bits which are in both: Python's `a & b`, on numbers.

    The operators `&`, `|` and `^` are kept for conditions, so that `x == 1 & y == 2`, which Python
    reads as `x == (1 & y) == 2`, is refused. `<<` and `>>` work as in Python, and are undefined for
    a negative count.

    Nothing overflows, so mask a result to keep it within a word: `bit_and(x << 13, 2**32 - 1)`, or
    `(x << 13) % 2**32`. Words, and the arithmetic on them, become logic gates. So they may have 64
    bits or more. But `hint`, `steps` and `grade` hold only 60, as does a proof's objective.

    Args:
        a, others: Two or more terms, which may be negative; or one list of them. Several arrays
            are taken item by item.

    >>> from unriddle import Model, bit_and, count
    >>> model = Model()
    >>> x = model.int_var("x", 1, 2**64 - 1)
    >>> model.add(bit_and(x, x - 1) == 0)
    >>> count(model)  # The powers of two.
    64
    """
    return folded(BitAnd, [a, *others])


@overload
def bit_or(a: Terms) -> Expr: ...
@overload
def bit_or(a: Term, *others: Term) -> Expr: ...
@overload
def bit_or(a: Term | Terms, *others: Term | Terms) -> Array: ...
@examples(((1, 2), 3), ((-4, 1), -3), ((-3, -2), -1))
def bit_or(a: Term | Terms, *others: Term | Terms) -> Any:
    """The term that has the bits which are in either: Python's `a | b`, on numbers.

    Args:
        a, others: As for `bit_and`.

    >>> from unriddle import Model, bit_or, solve
    >>> model = Model()
    >>> x = model.int_var("x", 0, 255)
    >>> model.add(bit_or(x << 4, x >> 4) % 256 == 0xAB)  # A byte, rotated.
    >>> hex(solve(model).solution[x])
    '0xba'
    """
    return folded(BitOr, [a, *others])


@overload
def bit_xor(a: Terms) -> Expr: ...
@overload
def bit_xor(a: Term, *others: Term) -> Expr: ...
@overload
def bit_xor(a: Term | Terms, *others: Term | Terms) -> Array: ...
@examples(((3, 1), 2), ((-1, 2), -3), ((-3, -2), 3))
def bit_xor(a: Term | Terms, *others: Term | Terms) -> Any:
    """The term that has the bits which are in just one: Python's `a ^ b`, on numbers.

    Args:
        a, others: As for `bit_and`.

    >>> from unriddle import Model, bit_xor, solve
    >>> model = Model()
    >>> x = model.int_var("x", 0, 255)
    >>> model.add(bit_xor(x, x >> 1) == 0b1100)  # Its Gray code.
    >>> solve(model).solution[x]
    8
    """
    return folded(BitXor, [a, *others])
