"""Generating functions, in which the coefficient of x^v counts the ways to the value v.

A dense one is one integer: its value at a power of 2 that is above every final coefficient.
"""

from __future__ import annotations

from collections import Counter
from typing import Any

_HIGHEST_DENSE_DEGREE = 5_000


class _Terms(dict[int, int]):
    """A sparse one: from exponents to coefficients, with the operators that a dense one has."""

    def __add__(self, other: _Terms) -> _Terms:
        both = _Terms(self)
        for exponent, coefficient in other.items():
            both[exponent] = both.get(exponent, 0) + coefficient
        return both

    def __lshift__(self, power: int) -> _Terms:
        return _Terms({exponent + power: coefficient for exponent, coefficient in self.items()})

    def __mul__(self, other: _Terms | int) -> _Terms:
        product = Counter[int]()
        for power, factor in other.items() if isinstance(other, dict) else [(0, other)]:
            for exponent, coefficient in self.items():
                product[exponent + power] += coefficient * factor
        return _Terms(product)

    __rmul__ = __mul__


def one_and_unit(degree: int, total: int) -> tuple[Any, int]:
    """The polynomial 1, and the shift that multiplies by x. `total` sums the final coefficients."""
    if degree > _HIGHEST_DENSE_DEGREE:
        return _Terms({0: 1}), 1
    return 1, 8 * (total.bit_length() // 8 + 1)


def coefficients(polynomial: _Terms | int, unit: int) -> dict[int, int]:
    if isinstance(polynomial, _Terms):
        return polynomial
    digits, size = polynomial.to_bytes(polynomial.bit_length() // 8 + 1, "little"), unit // 8
    return {
        start // size: coefficient
        for start in range(0, len(digits), size)
        if (coefficient := int.from_bytes(digits[start : start + size], "little"))
    }
