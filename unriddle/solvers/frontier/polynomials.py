"""Generating functions, in which the coefficient of x^v counts the ways to the value v."""

from __future__ import annotations

from collections import Counter
from typing import Any

_HIGHEST_DENSE_DEGREE = 5_000


class DensePolynomials:
    """Each is one integer: its value at a power of 2 that is above every final coefficient."""

    def __init__(self, total: int) -> None:
        self.bytes = total.bit_length() // 8 + 1
        self.unit, self.one = 8 * self.bytes, 1

    def coefficients(self, polynomial: int) -> dict[int, int]:
        digits, size = polynomial.to_bytes(polynomial.bit_length() // 8 + 1, "little"), self.bytes
        return {
            start // size: coefficient
            for start in range(0, len(digits), size)
            if (coefficient := int.from_bytes(digits[start : start + size], "little"))
        }


class _Terms(dict[int, int]):
    """From exponents to coefficients, with the operators that the dense kind has."""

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


class SparsePolynomials:
    unit, one = 1, _Terms({0: 1})

    def coefficients(self, polynomial: _Terms | int) -> dict[int, int]:
        return dict(self.one * polynomial)


def polynomials_for(degree: int, total: int) -> Any:
    """`total` is the sum of the final coefficients."""
    return DensePolynomials(total) if degree <= _HIGHEST_DENSE_DEGREE else SparsePolynomials()
