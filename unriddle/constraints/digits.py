"""Numbers spelt in digits."""

from __future__ import annotations

from ..core.arithmetic import Sum
from ..core.expressions import Expr
from ..core.limits import check_bits
from ..core.numbers import whole
from ..core.operands import as_terms
from ..core.types import Terms
from .base import examples


@examples((([1, 0, 2],), 102), (([],), 0))
def number(digits: Terms, base: int = 10) -> Expr:
    """The term for the number that has these digits.

    Args:
        digits: A list or an array of terms, the most significant first.
        base: A whole number.

    >>> from unriddle import Model, number, solve
    >>> model = Model()
    >>> bits = model.int_array("bits", 4, 0, 1)
    >>> model.add(number(bits, base=2) == 13)
    >>> solve(model).solution[bits]
    [1, 1, 0, 1]
    """
    terms, base = as_terms(digits, "number"), whole(base, "the base of number")
    check_bits(len(terms) * (abs(base) - 1).bit_length())
    return Sum(terms, [base**place for place in reversed(range(len(terms)))])
