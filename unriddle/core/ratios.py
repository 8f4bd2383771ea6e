"""A fraction as a pair of integer terms, and its arithmetic, which is that of the schoolroom.

No node stands for a fraction, so no back end needs to know of them. A denominator is wrapped in a
term that is undefined where it is 0. Every result keeps all of its operands' terms, and so is
undefined wherever one of those is.
"""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import NamedTuple

from .arithmetic import Element, IfThenElse, Sum
from .conditions import Comparison
from .expressions import Constant, Expr, Variable
from .limits import check_bits
from .shapes import kind_of

ONE = Constant(1)
_MOST_LEAVES_COMPARED = 256


class Ratio(NamedTuple):
    """`top / (scale * bottom)`. `scale` is positive, and `bottom` is 1 if it is a constant."""

    top: Expr
    scale: int = 1
    bottom: Expr = ONE

    @property
    def is_scaled(self) -> bool:
        """Whether its denominator is a constant."""
        return isinstance(self.bottom, Constant)

    @property
    def denominator(self) -> Expr:
        return _product(self.bottom, Constant(self.scale))

    def top_for(self, scale: int) -> Expr:
        """What its top would be with this scale, which is a multiple of its own."""
        return _product(self.top, Constant(scale // self.scale))

    def upright(self) -> Ratio:
        """The same value, with a positive bottom."""
        top, scale, bottom = self
        if bottom.lo >= 0:
            return self
        if bottom.hi <= 0:
            return Ratio(-top, scale, -bottom)
        return Ratio(IfThenElse([bottom < 0, -top, top]), scale, abs(bottom))

    def negated(self) -> Ratio:
        return self._replace(top=-self.top)

    def inverted(self) -> Ratio:
        if isinstance(self.top, Constant) and (top := self.top.lo):
            return Ratio(self.denominator if top > 0 else -self.denominator, abs(top))
        return Ratio(self.denominator, 1, nonzero(self.top))

    def plus(self, other: Ratio) -> Ratio:
        scale = common_scale(self, other)
        left, right = self.top_for(scale), other.top_for(scale)
        if likeness(self.bottom) == likeness(other.bottom):
            return Ratio(left + right, scale, self.bottom)
        top = _product(left, other.bottom) + _product(right, self.bottom)
        return Ratio(top, scale, _product(self.bottom, other.bottom))

    def times(self, other: Ratio) -> Ratio:
        left, right_scale = _cancelled(self.top, other.scale)
        right, left_scale = _cancelled(other.top, self.scale)
        check_bits((scale := left_scale * right_scale).bit_length())
        return Ratio(_product(left, right), scale, _product(self.bottom, other.bottom))

    def to_the(self, exponent: Expr) -> Ratio:
        if isinstance(exponent, Constant):
            (top, scale, bottom), n = (
                self if exponent.lo >= 0 else self.inverted(),
                abs(exponent.lo),
            )
            check_bits((scale - 1).bit_length() * n)
            return Ratio(_power(top, Constant(n)), scale**n, _power(bottom, Constant(n)))
        size = exponent if exponent.lo >= 0 else abs(exponent)
        top, bottom = self.top**size, _power(self.denominator, size)
        if exponent.lo >= 0:
            return Ratio(top, 1, bottom)
        above, below = (
            IfThenElse([exponent >= 0, a, b]) for a, b in [(top, bottom), (bottom, top)]
        )
        return Ratio(above, 1, nonzero(below))

    def multiplied_out(self, other: Ratio) -> tuple[Expr, Expr]:
        """Terms that are equal where the two are; and in their order, if both are upright."""
        scale = common_scale(self, other)
        left, right = self.top_for(scale), other.top_for(scale)
        if not self.is_scaled and likeness(self.bottom) == likeness(other.bottom):
            return left if self.bottom.total else left + 0 * self.bottom, right
        return _product(left, other.bottom), _product(right, self.bottom)

    def floor(self) -> Expr:
        return self.top if self.is_scaled and self.scale == 1 else self.top // self.denominator

    def nearest(self) -> Expr:
        """The nearest whole number; or of two, the even one."""
        above, below = 2 * self.top + self.denominator, 2 * self.denominator
        return above // below - (above % (2 * below) == below)


def common_scale(*ratios: Ratio) -> int:
    scale = 1
    for ratio in ratios:
        check_bits((scale := math.lcm(scale, ratio.scale)).bit_length())
    return scale


def nonzero(term: Expr) -> Expr:
    """The same term, but undefined where it is 0: there, the index is past the only item."""
    may_be_zero = 0 in term.domain if isinstance(term, Variable) else term.lo <= 0 <= term.hi
    return Element(term == 0, [term]) if may_be_zero else term


def within_nonzero(node: Expr) -> Expr | None:
    """The term that `nonzero` was given, if it made this node."""
    match node:
        case Element(args=(Comparison(relation="==", args=(tested, Constant(lo=0))), term)):
            return term if term is tested else None
    return None


def likeness(term: Expr, leaves: int = _MOST_LEAVES_COMPARED) -> Hashable:
    """Equal only for terms that are the same; and for small ones, however often they are built."""
    if isinstance(term, Variable) or len(term.args) > leaves:
        return id(term)
    return kind_of(term), *[likeness(x, leaves // max(len(term.args), 2)) for x in term.args]


def _is_one(term: Expr) -> bool:
    return isinstance(term, Constant) and term.lo == 1


def _product(left: Expr, right: Expr) -> Expr:
    return left if _is_one(right) else right if _is_one(left) else left * right


def _power(base: Expr, exponent: Expr) -> Expr:
    return base if _is_one(exponent) or (_is_one(base) and exponent.total) else base**exponent


def _cancelled(top: Expr, scale: int) -> tuple[Expr, int]:
    """Both, less any factor that they plainly share, so that the numbers stay small."""
    if isinstance(top, Constant):
        common = math.gcd(scale, top.lo)
        return Constant(top.lo // common), scale // common
    if isinstance(top, Sum) and (common := math.gcd(scale, top.constant, *top.weights)) > 1:
        weights = [weight // common for weight in top.weights]
        return Sum(top.args, weights, top.constant // common), scale // common
    return top, scale
