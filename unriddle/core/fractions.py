"""Exact rational terms."""

# mypy: disable-error-code="overload-overlap"

from __future__ import annotations

from typing import Any, overload

from .arrays import Array, has_axes, item_by_item
from .rationals import Exact, Rational, rational
from .types import Nested


@overload
def fraction(numerator: Exact, denominator: Exact = 1) -> Rational: ...
@overload
def fraction(numerator: Exact | Nested[Exact], denominator: Exact | Nested[Exact] = 1) -> Array: ...
def fraction(numerator: Any, denominator: Any = 1) -> Any:
    """The term `numerator / denominator`, exactly: Python's `Fraction`.

    A `Fraction` or `Decimal` constant makes one too, as in `x * Decimal("0.15")`. A Decimal stands
    for the Fraction that equals it, so nothing is ever rounded. `x / 2` and `0.5 * x` are refused,
    since Python would round them. A solution gives the term's value as a `Fraction`. A constant
    that is whole counts as an int, except in `/`; `fraction(x)` is a fraction whatever `x` is.

    Args:
        numerator, denominator: Terms, numbers or fractions. If either is an array or a list, the
            result is an array, with a fraction for each item.

    What it can do:

    - `+ - * / // %`, `abs` and the six comparisons, with any terms and exact numbers; and `**`,
      with a whole exponent, which may be negative or unknown.
    - `math.floor`, `math.ceil`, `math.trunc`, `round`, `.numerator` and `.denominator` give integer
      terms. As in Python, `round` takes a half to the even side, and may be given a number of
      digits; and the last two are in lowest terms.
    - It may be an objective, an item of an array, or an operand of `if_then_else`, `element`,
      `minimum`, `maximum`, `all_different`, `all_equal`, `one_of`, `increasing`, `count_of`,
      `count_distinct` and `distribution`. Other constraints take only whole numbers.

    Where a denominator is 0 the term is undefined, as with `//`, and so the nearest condition
    around it is false. A printed model shows such a denominator as `nonzero(b)`.

    Back ends get only integers: each comparison is multiplied out. Constant denominators cost
    next to nothing, but a sum has the product of its different unknown ones, and a back end that
    cannot hold that declines. An exported objective is an integer term with the same best
    solutions.

    >>> from unriddle import Model, fraction, solve
    >>> model = Model()
    >>> a, b = model.int_var("a", 1, 20), model.int_var("b", 1, 20)
    >>> model.add(fraction(1, a) + fraction(1, b) == fraction(1, 4), a < b)
    >>> model.maximize(fraction(a, b))
    >>> result = solve(model)
    >>> result.solution, result.objective
    (Solution({'a': 6, 'b': 12}), Fraction(1, 2))
    """
    if has_axes(numerator) or has_axes(denominator):
        return item_by_item(fraction, numerator, denominator)
    return rational(numerator) / rational(denominator)
