"""Plain integers: taking them in, bounding arithmetic on them, and printing them."""

from __future__ import annotations

import decimal
import functools
from typing import Any, Final, TypeAlias

from ..runtime.errors import ModelError
from .limits import check_bits

Bounds: TypeAlias = tuple[int, int]
_FOR_NAMES: Final = "number your choices 0, 1, 2, or declare a variable for them with enum_var"


def whole(value: Any, role: str = "") -> int:
    """`value` as an int, if it is a whole number of any numeric type."""
    if type(value) is int:
        return value
    prefix = f"{role}: " if role else ""
    if hasattr(value, "decompose"):
        raise ModelError(f"{prefix}a plain integer is needed here, and {value!r} is unknown")
    if hasattr(value, "__len__") and not isinstance(value, str) and getattr(value, "ndim", 1) > 0:
        xs = "xs.values()" if hasattr(value, "values_for") else "xs"
        raise ModelError(
            f"{prefix}one number is needed here, and this {type(value).__name__} has several: "
            f"write sum({xs}) for a total or one_of(x, values) for a choice, or loop over the items"
        )
    if isinstance(value, decimal.Decimal):
        check_bits(3 * value.adjusted())  # Or int() could take for ever.
    try:
        if int(value) == value:
            return int(value)
    except (TypeError, ValueError, OverflowError):
        pass
    advice = "scale fractions up" if hasattr(value, "real") else _FOR_NAMES
    if isinstance(value, float) and not role:  # Only arithmetic and comparisons take fractions.
        advice += ', or write an exact one, such as Fraction(1, 2) or Decimal("0.5")'
    advice = "call it, or write predicate(fn, x, y)" if callable(value) else advice
    raise ModelError(f"{prefix}{value!r} is not a whole number, and a model needs those: {advice}")


def product_bounds(left: Bounds, right: Bounds) -> Bounds:
    a, b, c, d = left[0] * right[0], left[0] * right[1], left[1] * right[0], left[1] * right[1]
    return min(min(a, b), min(c, d)), max(max(a, b), max(c, d))


def quotient_bounds(dividend: Bounds, divisor: Bounds) -> Bounds:
    lo, hi = divisor
    extremes = [d for d in (lo, hi, -1, 1) if d and lo <= d <= hi]
    corners = [a // d for a in dividend for d in extremes] or [0]
    return min(corners), max(corners)


def remainder_bounds(dividend: Bounds, divisor: Bounds) -> Bounds:
    (least, most), (lo, hi) = dividend, divisor
    if lo == hi != 0 and least // lo == most // lo:
        return least % lo, most % lo
    top = max(hi - 1, 0)
    return min(lo + 1, 0), min(top, most) if least >= 0 else top


def power_bounds(base: Bounds, exponent: Bounds) -> Bounds:
    least, most = max(exponent[0], 0), max(exponent[1], 0)
    bases = {*base, *(b for b in (-1, 0, 1) if base[0] <= b <= base[1])}
    exponents = {least, min(least + 1, most), max(most - 1, least), most}
    corners = [b**e for b in bases for e in exponents]
    return min(corners), max(corners)


def bitwise_bounds(left: Bounds, right: Bounds, masks: bool) -> Bounds:
    """Those of `|` or `^`; or of `&`, in which each operand `masks` the other."""
    if masks and (left[0] >= 0 or right[0] >= 0):
        return 0, min([hi for lo, hi in [left, right] if lo >= 0])
    ones = (1 << max(max(left[1], right[1]), ~min(left[0], right[0])).bit_length()) - 1
    return ~ones if min(left[0], right[0]) < 0 else 0, ones


def spelt(value: Any) -> str:
    """Like `repr`, but for integers of any length, also within lists, tuples and dicts."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{spelt(key)}: {spelt(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(spelt, value))}]"
    if type(value) is tuple:
        return f"({', '.join(map(spelt, value))}{',' * (len(value) == 1)})"
    return in_full(value) if type(value) is int and value.bit_length() > 10_000 else repr(value)


def in_full(number: int) -> str:
    """Every digit of `number`. `str` refuses past 4,300 digits, and takes quadratic time."""
    exact = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)

    @functools.cache
    def two_to(exponent: int) -> decimal.Decimal:
        return exact.power(2, exponent)

    def convert(part: int, bits: int) -> decimal.Decimal:
        if bits <= 4096:
            return decimal.Decimal(part)
        half = bits // 2
        high, low = convert(part >> half, bits - half), convert(part & ((1 << half) - 1), half)
        return exact.fma(high, two_to(half), low)

    return str(convert(number, number.bit_length()))
