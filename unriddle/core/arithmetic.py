"""Terms that are worked out from others: sums, products, powers, and a choice among several."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, ClassVar, Final, final

from mypy_extensions import mypyc_attr

from .expressions import BINARY, UNARY, Constant, Expr, all_total
from .limits import MAX_BITS, check_bits
from .numbers import Bounds, power_bounds, product_bounds, quotient_bounds, remainder_bounds, spelt

# A sum copies the terms of a shorter one and nests a longer one, so `sum()` takes linear time.
_LONGEST_COPIED_SUM: Final = 48


@final
@mypyc_attr(serializable=True)
class Sum(Expr):
    """`constant + sum(weight * arg)`. A term of weight 0 is kept, since it may be undefined."""

    _fields: ClassVar[tuple[str, ...]] = (*Expr._fields, "weights", "constant")

    def __init__(self, args: Iterable[Expr], weights: Iterable[int], constant: int = 0) -> None:
        self.weights: tuple[int, ...] = tuple(weights)
        self.constant = constant
        self._set_operands(tuple(args))

    def _set_operands(self, args: tuple[Expr, ...]) -> None:
        lo = hi = self.constant
        for place, arg in enumerate(args):
            weight = self.weights[place]
            lo += weight * (arg.lo if weight > 0 else arg.hi)
            hi += weight * (arg.hi if weight > 0 else arg.lo)
        self.args, self.total, self.lo, self.hi = args, all_total(args), lo, hi

    def _parameters(self) -> Hashable:
        return self.weights, self.constant

    def meaning(self, values: Sequence[int]) -> int:
        total = self.constant
        for place, weight in enumerate(self.weights):
            total += weight * values[place]
        return total

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        lo = hi = self.constant
        for weight, (least, most) in zip(self.weights, ranges, strict=True):
            lo += weight * (least if weight > 0 else most)
            hi += weight * (most if weight > 0 else least)
        return lo, hi

    def spell(self, args: Sequence[str]) -> str:
        pairs = zip(self.weights, args, strict=False)
        terms = [arg if weight == 1 else f"{spelt(weight)} * {arg}" for weight, arg in pairs]
        terms += [spelt(self.constant)] if self.constant or not terms else []
        return f"({' + '.join(terms)})" if len(terms) < 9 else f"sum([{', '.join(terms)}])"


@mypyc_attr(serializable=True)
class Infix(Expr):
    symbol: ClassVar[str] = ""

    def spell(self, args: Sequence[str]) -> str:
        return f"({args[0]} {self.symbol} {args[1]})"


@final
@mypyc_attr(serializable=True)
class Product(Infix):
    symbol: ClassVar[str] = "*"

    def meaning(self, values: Sequence[int]) -> int:
        return values[0] * values[1]

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return product_bounds(ranges[0], ranges[1])


@final
@mypyc_attr(serializable=True)
class Quotient(Infix):
    symbol: ClassVar[str] = "//"

    def meaning(self, values: Sequence[int]) -> int | None:
        return values[0] // values[1] if values[1] else None

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return quotient_bounds(ranges[0], ranges[1])

    def always_defined(self) -> bool:
        return not self.args[1].lo <= 0 <= self.args[1].hi


@final
@mypyc_attr(serializable=True)
class Remainder(Infix):
    symbol: ClassVar[str] = "%"

    def meaning(self, values: Sequence[int]) -> int | None:
        return values[0] % values[1] if values[1] else None

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return remainder_bounds(ranges[0], ranges[1])

    def always_defined(self) -> bool:
        return not self.args[1].lo <= 0 <= self.args[1].hi


@final
@mypyc_attr(serializable=True)
class Power(Infix):
    symbol: ClassVar[str] = "**"

    def meaning(self, values: Sequence[int]) -> int | None:
        return values[0] ** values[1] if values[1] >= 0 else None

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return power_bounds(ranges[0], ranges[1])

    def always_defined(self) -> bool:
        return self.args[1].lo >= 0

    def decompose(self) -> Any:
        base, exponent = self.args
        if exponent.lo == exponent.hi >= 0:
            return _repeated_product(base, exponent.lo)
        if base.lo >= -1 and base.hi <= 1:  # The exponent may be huge, and only its parity counts.
            choice = IfThenElse((exponent <= 0, exponent, 2 - exponent % 2))
            return Element(choice, [Constant(1), base, Absolute((base,))])
        powers: list[Expr] = [Constant(1)]
        for _ in range(exponent.hi):
            powers.append(_multiplied(powers[-1], base))
        return Element(exponent, powers)


@final
@mypyc_attr(serializable=True)
class LeftShift(Infix):
    symbol: ClassVar[str] = "<<"

    def meaning(self, values: Sequence[int]) -> int | None:
        return values[0] << values[1] if values[1] >= 0 else None

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        corners = [value << max(places, 0) for value in ranges[0] for places in ranges[1]]
        return min(corners), max(corners)

    def always_defined(self) -> bool:
        return self.args[1].lo >= 0

    def decompose(self) -> Any:
        return _multiplied(self.args[0], _two_to(self.args[1], self.args[1].hi))


@final
@mypyc_attr(serializable=True)
class RightShift(Infix):
    symbol: ClassVar[str] = ">>"

    def meaning(self, values: Sequence[int]) -> int | None:
        return values[0] >> values[1] if values[1] >= 0 else None

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        corners = [value >> max(places, 0) for value in ranges[0] for places in ranges[1]]
        return min(corners), max(corners)

    def always_defined(self) -> bool:
        return self.args[1].lo >= 0

    def decompose(self) -> Any:
        term, places = self.args
        return Quotient((term, _two_to(places, _magnitude(term).bit_length())))


@final
@mypyc_attr(serializable=True)
class Absolute(Expr):
    def meaning(self, values: Sequence[int]) -> int:
        return abs(values[0])

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        lo, hi = ranges[0]
        return max(lo, -hi, 0), max(-lo, hi)

    def spell(self, args: Sequence[str]) -> str:
        return f"abs({args[0]})"


@final
@mypyc_attr(serializable=True)
class Element(Expr):
    """The item at a variable index. The index is the first operand."""

    def __init__(self, index: Expr, items: Iterable[Expr]) -> None:
        self._set_operands((index, *items))

    def meaning(self, values: Sequence[int]) -> int | None:
        return values[values[0] + 1] if 0 <= values[0] < len(values) - 1 else None

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        first, last = ranges[0]
        reachable = ranges[max(first, 0) + 1 : max(last + 2, 0)] or [(0, 0)]
        return min([lo for lo, _ in reachable]), max([hi for _, hi in reachable])

    def always_defined(self) -> bool:
        return self.args[0].lo >= 0 and self.args[0].hi < len(self.args) - 1

    @property
    def boolean(self) -> bool:
        return all(item.boolean for item in self.args[1:])

    def spell(self, args: Sequence[str]) -> str:
        return f"element([{', '.join(args[1:])}], {args[0]})"


@final
@mypyc_attr(serializable=True)
class IfThenElse(Expr):
    """The only term that can be defined while one of its operands is not."""

    _fields: ClassVar[tuple[str, ...]] = (*Expr._fields, "_boolean")

    def __init__(self, args: Iterable[Expr]) -> None:
        super().__init__(args)
        self._boolean = self.args[1].boolean and self.args[2].boolean

    @property
    def boolean(self) -> bool:
        return self._boolean

    def meaning(self, values: Sequence[int]) -> int:
        return values[1] if values[0] else values[2]

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        (surely, possibly), then, otherwise = ranges
        if surely or not possibly:
            return then if surely else otherwise
        return min(then[0], otherwise[0]), max(then[1], otherwise[1])

    def spell(self, args: Sequence[str]) -> str:
        return f"if_then_else({', '.join(args)})"


def plus(left: Expr, right: Expr) -> Expr:
    if isinstance(left, Constant) and isinstance(right, Constant):
        return Constant(left.lo + right.lo)
    args, weights, constant = _summands(left)
    more_args, more_weights, more = _summands(right)
    return Sum(args + more_args, weights + more_weights, constant + more)


def scaled(term: Expr, factor: int) -> Expr:
    if isinstance(term, Constant):
        return Constant(term.lo * factor)
    args, weights, constant = _summands(term)
    return Sum(args, [weight * factor for weight in weights], constant * factor)


def times(left: Expr, right: Expr) -> Expr:
    if (bits := _magnitude(left).bit_length() + _magnitude(right).bit_length() - 1) > MAX_BITS:
        check_bits(bits)
    return _multiplied(left, right)


def power(base: Expr, exponent: Expr) -> Expr:
    if _magnitude(base) > 1:
        check_bits((_magnitude(base) - 1).bit_length() * exponent.hi)
    return Power((base, exponent))


def shifted_left(term: Expr, places: Expr) -> Expr:
    check_bits(_magnitude(term).bit_length() + places.hi)
    return LeftShift((term, places))


def _two_to(exponent: Expr, most: int) -> Expr:
    """`2 ** min(exponent, most)`, which is undefined for a negative exponent."""
    if exponent.lo == exponent.hi >= 0:
        return Constant(1 << min(exponent.lo, most))
    powers = Element(exponent, [Constant(1 << n) for n in range(min(exponent.hi, most) + 1)])
    if exponent.hi <= most:
        return powers
    return IfThenElse((exponent <= most, powers, Constant(1 << most)))


def _magnitude(term: Expr) -> int:
    return max(-term.lo, term.hi)


def _multiplied(left: Expr, right: Expr) -> Expr:
    if isinstance(left, Constant):
        return scaled(right, left.lo)
    return scaled(left, right.lo) if isinstance(right, Constant) else Product((left, right))


def _repeated_product(base: Expr, exponent: int) -> Expr:
    result: Expr = Constant(1)
    for bit in f"{exponent:b}":
        result = _multiplied(result, result)
        if bit == "1":
            result = _multiplied(result, base)
    return result


def _summands(term: Expr) -> tuple[tuple[Expr, ...], tuple[int, ...], int]:
    if isinstance(term, Constant):
        return (), (), term.lo
    if isinstance(term, Sum) and len(term.args) < _LONGEST_COPIED_SUM:
        return term.args, term.weights, term.constant
    return (term,), (1,), 0


UNARY["-"] = lambda term: scaled(term, -1)
UNARY["abs"] = lambda term: Absolute((term,))
BINARY["+"] = plus
BINARY["-"] = lambda left, right: plus(left, scaled(right, -1))
BINARY["*"] = times
BINARY["**"] = power
BINARY["//"] = lambda left, right: Quotient((left, right))
BINARY["%"] = lambda left, right: Remainder((left, right))
BINARY["<<"] = shifted_left
BINARY[">>"] = lambda left, right: RightShift((left, right))
