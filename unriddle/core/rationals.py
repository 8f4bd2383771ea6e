"""The term whose values are fractions, with the operators of Python's `Fraction`."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, partial, reduce
from typing import Any, NoReturn, Protocol, TypeAlias, overload

from ..runtime.errors import ModelError
from . import protocols
from .arithmetic import IfThenElse, Sum
from .estimates import estimated
from .expressions import BINARY, Constant, Expr, Term, as_term
from .limits import MAX_BITS
from .numbers import spelt
from .protocols import Unknowable, Whole
from .ratios import ONE, Ratio, common_scale, likeness, within_nonzero
from .structure import Structure
from .text import texts_of
from .types import Condition

# Each + copies the addends, so past this many they are put over one denominator.
_MOST_ADDENDS = 1000
_MOST_DIGITS = MAX_BITS * 3 // 10

#: Any term or constant that is exact.
Exact: TypeAlias = "Term | Rational | Fraction | Decimal"
#: What a term is in a solution.
Value: TypeAlias = int | Fraction

#: `gcd`. That node is built on arrays, so `constraints` fills this in.
common_divisor: Callable[[Expr, Expr], Expr]


class _Operator(Protocol[protocols.Gives]):
    def __call__(self, other: Exact, /) -> protocols.Gives: ...


def _operator(symbol: str, *, swapped: bool = False) -> Any:
    return lambda term, other: applied(symbol, term, other, swapped)


class Rational(Unknowable):
    """A term whose values are fractions. `fraction` makes one, and says what it can do."""

    def __init__(self, ratio: Ratio) -> None:
        #: By their variable denominators, so that a sum multiplies by each only once.
        self._addends: dict[Hashable, Ratio] = {likeness(ratio.bottom): ratio}

    @cached_property
    def ratio(self) -> Ratio:
        return reduce(Ratio.plus, self._addends.values())

    @property
    def numerator(self) -> Expr:
        return self._in_lowest_terms()[0]

    @property
    def denominator(self) -> Expr:
        return self._in_lowest_terms()[1]

    def _in_lowest_terms(self) -> tuple[Expr, Expr]:
        ratio = self.ratio.upright()
        common = common_divisor(ratio.top, ratio.denominator)  # noqa: F821
        return ratio.top // common, ratio.denominator // common

    @property
    def _is_zero(self) -> bool:
        first = next(iter(self._addends.values()))
        is_constant = (
            len(self._addends) == 1 and first.is_scaled and isinstance(first.top, Constant)
        )
        return is_constant and not first.top.lo

    def _plus(self, other: Rational) -> Rational:
        if self._is_zero or other._is_zero:  # As the start of a sum is.
            return other if self._is_zero else self
        total = object.__new__(Rational)
        total._addends = addends = self._addends.copy()
        for key, ratio in other._addends.items():
            addends[key] = addends[key].plus(ratio) if key in addends else ratio
        return total if len(addends) <= _MOST_ADDENDS else Rational(total.ratio)

    def __neg__(self) -> Rational:
        negated = object.__new__(Rational)
        negated._addends = {key: ratio.negated() for key, ratio in self._addends.items()}
        return negated

    def __pos__(self) -> Rational:
        return self

    def __abs__(self) -> Rational:
        top, scale, bottom = self.ratio
        return Rational(Ratio(abs(top), scale, bottom if bottom.lo >= 0 else abs(bottom)))

    def __floor__(self) -> Expr:
        return self.ratio.floor()

    def __ceil__(self) -> Expr:
        return -self.ratio.negated().floor()

    def __trunc__(self) -> Expr:
        return IfThenElse([self < 0, math.ceil(self), math.floor(self)])

    @overload
    def __round__(self) -> Expr: ...
    @overload
    def __round__(self, digits: Whole) -> Rational: ...
    def __round__(self, digits: Any = None) -> Any:
        if digits is None:
            return self.ratio.nearest()
        shift = rational(10) ** operator.index(digits)
        return round(self * shift) / shift

    def __divmod__(self, other: Exact) -> tuple[Expr, Rational]:
        return self // other, self % other

    def __rdivmod__(self, other: Exact) -> tuple[Expr, Rational]:
        return other // self, other % self

    __add__: _Operator[Rational] = _operator("+")
    __radd__: _Operator[Rational] = _operator("+", swapped=True)
    __sub__: _Operator[Rational] = _operator("-")
    __rsub__: _Operator[Rational] = _operator("-", swapped=True)
    __mul__: _Operator[Rational] = _operator("*")
    __rmul__: _Operator[Rational] = _operator("*", swapped=True)
    __truediv__: _Operator[Rational] = _operator("/")
    __rtruediv__: _Operator[Rational] = _operator("/", swapped=True)
    __floordiv__: _Operator[Expr] = _operator("//")
    __rfloordiv__: _Operator[Expr] = _operator("//", swapped=True)
    __mod__: _Operator[Rational] = _operator("%")
    __rmod__: _Operator[Rational] = _operator("%", swapped=True)
    __pow__: _Operator[Rational] = _operator("**")
    __rpow__: _Operator[Rational] = _operator("**", swapped=True)
    __eq__: _Operator[Condition] = _operator("==")  # type: ignore[assignment]
    __ne__: _Operator[Condition] = _operator("!=")  # type: ignore[assignment]
    __lt__: _Operator[Condition] = _operator("<")
    __le__: _Operator[Condition] = _operator("<=")
    __gt__: _Operator[Condition] = _operator(">")
    __ge__: _Operator[Condition] = _operator(">=")
    __hash__ = Unknowable.__hash__

    def _is_not_whole(self, *_: object) -> NoReturn:
        raise ModelError(
            f"{self!r} is a fraction, and a whole number or a condition is needed here: "
            "round it with math.floor, math.ceil or round, or compare it"
        )

    __int__ = __invert__ = __and__ = __rand__ = __or__ = __ror__ = _is_not_whole
    __xor__ = __rxor__ = __lshift__ = __rlshift__ = __rshift__ = __rrshift__ = _is_not_whole

    def __reduce__(self) -> tuple[Any, ...]:
        return Rational, (self.ratio,)  # The keys of its addends hold addresses.

    def __str__(self) -> str:
        top, bottom = terms_of(self)
        bare = within_nonzero(bottom)
        return f"fraction({', '.join(texts_of([top, bottom if bare is None else bare]))})"

    def __repr__(self) -> str:
        return text if len(text := str(self)) <= 200 else text[:197] + "..."


def rational(value: object) -> Rational:
    """Any exact term or constant as one, even if it is whole."""
    if isinstance(value, Rational):
        return value
    if isinstance(value, Decimal) and not _is_of_fair_size(value):
        raise ModelError(
            f"{value:.6} cannot be in a model: a Decimal must be finite, "
            f"with at most {_MOST_DIGITS:,} digits on each side of its point"
        )
    if isinstance(value, Fraction | Decimal):
        top, bottom = value.as_integer_ratio()
        return Rational(Ratio(Constant(top), bottom))
    return Rational(Ratio(as_term(value)))


def _is_of_fair_size(value: Decimal) -> bool:
    exponent = value.as_tuple().exponent
    return isinstance(exponent, int) and max(-exponent, value.adjusted()) <= _MOST_DIGITS


def as_number(value: object) -> Expr | Rational:
    """Like `as_term`, where a fraction is welcome too. A whole constant gives an integer term."""
    if isinstance(value, Expr | int) or not isinstance(value, _FRACTIONAL):
        return as_term(value)
    number = rational(value)
    return number.ratio.top if number is not value and number.ratio.scale == 1 else number


def has_fractions(values: Iterable[object]) -> bool:
    """Whether any is of a type for fractions. Beside a term with named values, one is a name."""
    kinds = set(map(type, values))
    found = any(issubclass(kind, _FRACTIONAL) for kind in kinds)
    return found and not any(issubclass(kind, Structure) for kind in kinds)


def terms_of(number: Expr | Rational) -> list[Expr]:
    """The integer terms that it is made of. It is defined where they all are."""
    return [number] if isinstance(number, Expr) else [number.ratio.top, number.ratio.denominator]


def text_of(number: Expr | Rational) -> str:
    return texts_of([number])[0] if isinstance(number, Expr) else str(number)


def written(value: Value) -> str:
    """As `str` would, at any length."""
    top, bottom = value.as_integer_ratio()
    return spelt(top) if bottom == 1 else f"{spelt(top)}/{spelt(bottom)}"


def applied(symbol: str, term: Expr | Rational, other: Any, swapped: bool) -> Any:
    """An operator's result; or NotImplemented if it is one for integer terms to work out."""
    if getattr(other, "ndim", None):
        if symbol == "/":
            alone = protocols.as_array(term)
            return alone.__rtruediv__(other) if swapped else alone / other
        return protocols.as_array(other).map(partial(applied, symbol, term, swapped=swapped))
    if isinstance(term, Expr):
        is_exact = isinstance(other, _FRACTIONAL)
        if symbol == "/" and not is_exact:
            raise ModelError(
                "/ would round, as Python's does on integers: write fraction(a, b) for the exact "
                "quotient, or a // b to round down"
            )
        if symbol == "**" and swapped and isinstance(other, float) and not other.is_integer():
            # Before Python 3.12, a Fraction turns itself into a float to be raised to a term.
            raise ModelError(f"{other} is not a whole number: write fraction(a, b) ** x")
        if symbol != "/" and (not is_exact or isinstance(as_number(other), Expr)):
            return NotImplemented
        if symbol in ("//", "%") and isinstance(other, Decimal) and (term.lo < 0 or other < 0):
            raise ModelError(
                f"with a Decimal, Python's {symbol} rounds towards 0, and a model's rounds down: "
                f'write Fraction("{other}")'
            )
    if symbol not in _OPERATIONS:
        rational(other)._is_not_whole()
    left, right = map(rational, (other, term) if swapped else (term, other))
    return _OPERATIONS[symbol](left, right)


protocols.with_fractions = applied


def total(terms: Sequence[Any]) -> Any:
    """Their sum, which is an integer term if they all are."""
    return sum(terms) if has_fractions(terms) else Sum(terms, [1] * len(terms))


def chosen(options: Sequence[Any], choose: Callable[[list[Any]], Any]) -> Any:
    """The option that `choose` picks by its place, which it need do only among integer terms."""
    if not has_fractions(options):
        return choose(list(options))
    if not has_fractions(numbers := [*map(as_number, options)]):
        return choose(numbers)
    ratios = [rational(number).ratio for number in numbers]
    scale = common_scale(*ratios)
    bottom = ONE if all(x.is_scaled for x in ratios) else choose([x.bottom for x in ratios])
    return Rational(Ratio(choose([x.top_for(scale) for x in ratios]), scale, bottom))


def _power(base: Rational, exponent: Rational) -> Rational:
    if not exponent.ratio.is_scaled or exponent.ratio.scale > 1:
        raise ModelError(
            f"an exponent must be whole, and {exponent!r} may not be: "
            "for y == x ** Fraction(1, 2), write y ** 2 == x"
        )
    return Rational(base.ratio.to_the(exponent.ratio.top))


def _compared(symbol: str, left: Rational, right: Rational) -> Expr:
    sides = [x.ratio if symbol in ("==", "!=") else x.ratio.upright() for x in (left, right)]
    exact = BINARY[symbol](*sides[0].multiplied_out(sides[1]))
    if len(left._addends) + len(right._addends) < 3:
        return exact
    return estimated(exact, symbol, (left - right)._addends.values())


_FRACTIONAL = Rational, Fraction, Decimal
_OPERATIONS: dict[str, Callable[[Rational, Rational], Any]] = {
    "+": Rational._plus,
    "-": lambda left, right: left._plus(-right),
    "*": lambda left, right: Rational(left.ratio.times(right.ratio)),
    "/": lambda left, right: Rational(left.ratio.times(right.ratio.inverted())),
    "//": lambda left, right: math.floor(left / right),
    "%": lambda left, right: left - right * (left // right),
    "**": _power,
    **{symbol: partial(_compared, symbol) for symbol in ("==", "!=", "<", "<=", ">", ">=")},
}
