"""Random fractions, and terms and conditions on them, beside their meanings by `Fraction`."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

import unriddle as u

from ..core.rationals import Rational, rational
from . import meanings
from .paired import COMPARISONS, Paired, Source, apply, call, chosen, fixed, listed

_ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.truediv]
_UNARY: list[Callable[[Any], Any]] = [operator.neg, abs, lambda x: round(x, 1)]
_TO_WHOLE: list[Callable[[Any], Any]] = [math.floor, math.ceil, math.trunc, round]
_LOWEST_TERMS: list[Callable[[Any], Any]] = [
    *map(operator.attrgetter, ["numerator", "denominator"])
]


class RandomFractions:
    def __init__(self, source: Source) -> None:
        self.source, self.rng = source, source.rng

    def constant(self) -> Paired:
        top, bottom = self.rng.randint(-7, 9), self.rng.choice([1, 2, 3, 4, 10])
        value = Fraction(top, bottom)
        is_decimal = bottom != 3 and self.rng.random() < 0.5
        return Paired(Decimal(top) / bottom if is_decimal else value, lambda _: value)

    def fraction(self, depth: int) -> Paired:
        rng, term = self.rng, self.source.narrow

        def inner() -> Paired:
            return self.fraction(depth - 1)

        def quotient(depth: int = depth) -> Paired:
            return _exact(u.fraction, term(depth), term(depth), plain=Fraction)

        def power() -> Paired:
            exponent = term(0)
            is_small = max(-exponent.expr.lo, exponent.expr.hi) <= 3
            return _exact(operator.pow, inner(), exponent if is_small else fixed(-2))

        makers: list[Callable[[], Paired]] = [
            quotient,
            lambda: _exact(u.fraction, term(depth), fixed(rng.randint(2, 4)), plain=Fraction),
            lambda: _exact(rng.choice(_ARITHMETIC), *rng.sample([term(depth), self.constant()], 2)),
        ]
        if depth > 0:
            makers += [
                *[lambda: _exact(rng.choice(_ARITHMETIC), *self._pair(depth - 1))] * 4,
                lambda: _exact(rng.choice([operator.mod, operator.floordiv]), *self._pair(0)),
                lambda: _exact(rng.choice(_UNARY), inner()),
                power,
                *[lambda: _exact(sum, listed([quotient(0), quotient(0), self._any(0)]))] * 3,
                lambda: chosen(self.source.condition(0), inner(), inner()),
                lambda: _exact(u.element, self._some(), term(0), plain=meanings.element),
                lambda: _exact(u.minimum, self._some(), plain=min),
                lambda: _exact(u.maximum, self._some(), plain=max),
            ]
        return rng.choice(makers)()

    def term(self, depth: int) -> Paired:
        rng = self.rng
        if rng.random() < 0.1:
            return apply(u.count_of, list.count, self._some(), self._any(0))
        if rng.random() < 0.1:
            return apply(u.count_distinct, lambda xs: len(set(xs)), self._some())
        whole, fraction = rng.choice(_TO_WHOLE + _LOWEST_TERMS), self.fraction(depth)
        below = rational(fraction.expr).ratio.denominator
        if whole in _LOWEST_TERMS and max(-below.lo, below.hi) > 2**18:
            whole = math.floor  # To check each step of so long a gcd would pass the time limit.
        return apply(whole, whole, fraction)

    def condition(self, depth: int) -> Paired:
        rng = self.rng
        if rng.random() < 0.1:
            return call(u.one_of, self._any(0), self._some())
        if rng.random() < 0.1:
            return call(u.increasing, self._some(), fixed(rng.random() < 0.5))
        if rng.random() < 0.1:
            return call(rng.choice([u.all_different, u.all_equal]), self._some())
        compare = rng.choice(COMPARISONS)
        return apply(compare, compare, *self._pair(depth))

    def _any(self, depth: int) -> Paired:
        roll = self.rng.random()
        if roll < 0.5:
            return self.fraction(depth)
        return self.constant() if roll < 0.8 else self.source.narrow(depth)

    def _pair(self, depth: int) -> list[Paired]:
        return self.rng.sample([self.fraction(depth), self._any(depth)], 2)

    def _some(self) -> Paired:
        return listed([*self._pair(0), *[self._any(0) for _ in range(self.rng.randint(0, 2))]])


def _exact(build: Callable[..., Any], *operands: Paired, plain: Any = None) -> Paired:
    """It is a fraction on both sides, even where it is whole. By default, `build` serves twice."""
    given = listed(operands)
    made = build(*given.expr)
    expr = made if isinstance(made, Rational) else u.fraction(made)
    return Paired(expr, lambda values: Fraction((plain or build)(*given.plain(values))))
