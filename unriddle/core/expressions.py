"""Expressions, and the Python operators that build them.

A node holds its operands (`args`), bounds on its value (`lo`, `hi`), whether it is defined for
every assignment (`total`), and its meaning on plain integers. Nodes are immutable and cannot be
hashed, so tables of them are keyed by `id`.
"""

from __future__ import annotations

import copy
import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, NoReturn, Self, TypeAlias

from .domain import Domain
from .errors import ModelError
from .limits import check_bits
from .numbers import (
    Bounds,
    power_bounds,
    product_bounds,
    quotient_bounds,
    remainder_bounds,
    spelt,
    whole,
)
from .numpy_protocol import NumpyOperand

Term: TypeAlias = "Expr | int"

# A sum copies the terms of a shorter one and nests a longer one, so `sum()` takes linear time.
_LONGEST_COPIED_SUM = 48


class Expr(NumpyOperand):
    """An integer expression over a model's variables."""

    __slots__ = ("args", "hi", "lo", "total")
    function: ClassVar[str] = ""

    args: tuple[Expr, ...]
    lo: int
    hi: int
    total: bool

    def __init__(self, args: Iterable[Expr]) -> None:
        self.args = args = tuple(args)
        self.total = all(arg.total for arg in args) and self.always_defined()
        self.lo, self.hi = self.bounds([(arg.lo, arg.hi) for arg in args])

    def meaning(self, values: Sequence[int]) -> int | None:
        """The value, given those of the operands; None where it is undefined."""
        raise NotImplementedError

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        """Bounds on the value, wherever it is defined, given bounds on the operands."""
        raise NotImplementedError

    def always_defined(self) -> bool:
        return True

    def decompose(self) -> Term | None:
        """The same value, written with simpler nodes.

        A decomposition declares no variables. So whatever the lowering adds for it has exactly
        one value for each assignment of the user's, and counts and negations stay right.
        """
        return None

    def spell(self, args: Sequence[str]) -> str:
        """This node as Python source, given its operands as source."""
        return f"{self.function or type(self).__name__}([{', '.join(args)}])"

    def with_args(self, args: Iterable[Expr]) -> Self:
        clone = copy.copy(self)
        Expr.__init__(clone, args)
        return clone

    @property
    def boolean(self) -> bool:
        """Whether this may stand where a condition is wanted."""
        return False

    def __repr__(self) -> str:
        text = _abridged(self, depth=5)
        return text if len(text) <= 200 else text[:197] + "..."

    def __add__(self, other: Any) -> Any:
        return _apply(plus, self, other)

    def __radd__(self, other: Any) -> Any:
        return _apply(plus, self, other)

    def __sub__(self, other: Any) -> Any:
        return _apply(lambda a, b: plus(a, scaled(b, -1)), self, other)

    def __rsub__(self, other: Any) -> Any:
        return _apply(lambda a, b: plus(b, scaled(a, -1)), self, other)

    def __mul__(self, other: Any) -> Any:
        return _apply(times, self, other)

    def __rmul__(self, other: Any) -> Any:
        return _apply(times, self, other)

    def __floordiv__(self, other: Any) -> Any:
        return _apply(lambda a, b: Quotient((a, b)), self, other)

    def __rfloordiv__(self, other: Any) -> Any:
        return _apply(lambda a, b: Quotient((b, a)), self, other)

    def __mod__(self, other: Any) -> Any:
        return _apply(lambda a, b: Remainder((a, b)), self, other)

    def __rmod__(self, other: Any) -> Any:
        return _apply(lambda a, b: Remainder((b, a)), self, other)

    def __divmod__(self, other: Any) -> tuple[Any, Any]:
        return self // other, self % other

    def __pow__(self, other: Any, modulus: Any = None) -> Any:
        if modulus is not None:
            raise ModelError("pow() cannot take a modulus here: write x ** y % m")
        return _apply(power, self, other)

    def __rpow__(self, other: Any) -> Any:
        return _apply(lambda a, b: power(b, a), self, other)

    def __neg__(self) -> Expr:
        return scaled(self, -1)

    def __pos__(self) -> Expr:
        return self

    def __abs__(self) -> Expr:
        return Absolute((self,))

    def __eq__(self, other: object) -> Any:
        return _apply(lambda a, b: Comparison(a, "==", b), self, other)

    def __ne__(self, other: object) -> Any:
        return _apply(lambda a, b: Comparison(a, "!=", b), self, other)

    def __lt__(self, other: Any) -> Any:
        return _apply(lambda a, b: Comparison(a, "<", b), self, other)

    def __le__(self, other: Any) -> Any:
        return _apply(lambda a, b: Comparison(a, "<=", b), self, other)

    def __gt__(self, other: Any) -> Any:
        return _apply(lambda a, b: Comparison(b, "<", a), self, other)

    def __ge__(self, other: Any) -> Any:
        return _apply(lambda a, b: Comparison(b, "<=", a), self, other)

    def __and__(self, other: Any) -> Any:
        return _apply(lambda a, b: And(_logical("&", a, b)), self, other)

    def __or__(self, other: Any) -> Any:
        return _apply(lambda a, b: Or(_logical("|", a, b)), self, other)

    def __xor__(self, other: Any) -> Any:
        return _apply(_exclusive_or, self, other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def __invert__(self) -> Expr:
        return Not(_logical("~", self))

    def __truediv__(self, other: Any) -> NoReturn:
        raise ModelError(
            "/ gives fractions, and a model holds integers: write a // b to round down, "
            "or multiply out, as a == b * c"
        )

    def __lshift__(self, other: Any) -> NoReturn:
        raise ModelError("shifts are not supported: write x * 2**k or x // 2**k")

    __rtruediv__ = __truediv__
    __rlshift__ = __rshift__ = __rrshift__ = __lshift__

    def __bool__(self) -> NoReturn:
        raise ModelError(
            f"{self!r} has no truth value until it is solved. Write (a == b) & (b == c) for "
            "a == b == c; & | ~ for and, or, not; one_of(x, values) for in; all_of, any_of, "
            "minimum and maximum for all, any, min and max; implies or if_then_else for if"
        )

    def __hash__(self) -> NoReturn:
        raise ModelError(
            f"{self!r} cannot be in a set or be a key. Write one_of(x, values) for x in {{...}}, "
            "all_different(xs) for len(set(xs)), and table or element for a dict lookup"
        )

    def __iter__(self) -> NoReturn:
        raise ModelError(f"{self!r} is one expression, and a collection is needed: write [x, y]")

    __int__ = __float__ = __round__ = NumpyOperand.__index__


class Constant(Expr):
    __slots__ = ()

    def __init__(self, value: int) -> None:
        self.args, self.total = (), True
        self.lo = self.hi = value

    def spell(self, args: Sequence[str]) -> str:
        return spelt(self.lo) if self.lo >= 0 else f"({spelt(self.lo)})"


class Truth(Constant):
    """True or False, as opposed to the numbers 1 and 0."""

    __slots__ = ()
    boolean = True

    def spell(self, args: Sequence[str]) -> str:
        return "all_of([])" if self.lo else "any_of([])"


class Variable(Expr):
    """An unknown. `index` is its place in its model, and in each solution's values."""

    __slots__ = ("domain", "index", "name")

    def __init__(self, index: int, name: str, domain: Domain) -> None:
        self.index, self.name, self.domain = index, name, domain
        self.args, self.total, self.lo, self.hi = (), True, domain.lo, domain.hi

    def spell(self, args: Sequence[str]) -> str:
        return self.name


class BoolVariable(Variable):
    __slots__ = ()
    boolean = True


class Sum(Expr):
    """`constant + sum(weight * arg)`. A term of weight 0 is kept, since it may be undefined."""

    __slots__ = ("constant", "weights")

    def __init__(self, args: Iterable[Expr], weights: Iterable[int], constant: int = 0) -> None:
        self.weights, self.constant = tuple(weights), constant
        super().__init__(args)

    def meaning(self, values: Sequence[int]) -> int:
        return self.constant + sum(map(operator.mul, self.weights, values), 0)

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


class Infix(Expr):
    __slots__ = ()
    symbol: ClassVar[str]

    def spell(self, args: Sequence[str]) -> str:
        return f"({args[0]} {self.symbol} {args[1]})"


class Product(Infix):
    __slots__ = ()
    symbol = "*"

    def meaning(self, values: Sequence[int]) -> int:
        return values[0] * values[1]

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return product_bounds(*ranges)


class Quotient(Infix):
    __slots__ = ()
    symbol = "//"

    def meaning(self, values: Sequence[int]) -> int | None:
        return values[0] // values[1] if values[1] else None

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return quotient_bounds(*ranges)

    def always_defined(self) -> bool:
        return not self.args[1].lo <= 0 <= self.args[1].hi


class Remainder(Infix):
    __slots__ = ()
    symbol = "%"

    def meaning(self, values: Sequence[int]) -> int | None:
        return values[0] % values[1] if values[1] else None

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return remainder_bounds(*ranges)

    def always_defined(self) -> bool:
        return not self.args[1].lo <= 0 <= self.args[1].hi


class Power(Infix):
    __slots__ = ()
    symbol = "**"

    def meaning(self, values: Sequence[int]) -> int | None:
        return values[0] ** values[1] if values[1] >= 0 else None

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return power_bounds(*ranges)

    def always_defined(self) -> bool:
        return self.args[1].lo >= 0

    def decompose(self) -> Expr:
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


class Absolute(Expr):
    __slots__ = ()

    def meaning(self, values: Sequence[int]) -> int:
        return abs(values[0])

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        lo, hi = ranges[0]
        return max(lo, -hi, 0), max(-lo, hi)

    def spell(self, args: Sequence[str]) -> str:
        return f"abs({args[0]})"


class Element(Expr):
    """The item at a variable index. The index is the first operand."""

    __slots__ = ()

    def __init__(self, index: Expr, items: Iterable[Expr]) -> None:
        super().__init__((index, *items))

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


class IfThenElse(Expr):
    """The only term that can be defined while one of its operands is not."""

    __slots__ = ("boolean",)

    def __init__(self, args: Iterable[Expr]) -> None:
        super().__init__(args)
        self.boolean = self.args[1].boolean and self.args[2].boolean  # type: ignore[misc]

    def meaning(self, values: Sequence[int]) -> int:
        return values[1] if values[0] else values[2]

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        (surely, possibly), then, otherwise = ranges
        if surely or not possibly:
            return then if surely else otherwise
        return min(then[0], otherwise[0]), max(then[1], otherwise[1])

    def spell(self, args: Sequence[str]) -> str:
        return f"if_then_else({', '.join(args)})"


class Condition(Expr):
    """An expression that is true (1) or false (0); false if any operand is undefined."""

    __slots__ = ()
    boolean = True

    def __init__(self, args: Iterable[Expr]) -> None:
        self.args = tuple(args)
        self.total, self.lo, self.hi = True, 0, 1

    def meaning(self, values: Sequence[int]) -> bool:
        raise NotImplementedError

    def violated(self, values: Sequence[int | None]) -> bool:
        """Whether the operands known so far (the others are None) already make this false."""
        return False

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        known = [lo if lo == hi else None for lo, hi in ranges]
        if None not in known:
            truth = int(self.meaning([lo for lo, _ in ranges]))
            return truth, truth
        return 0, int(not self.violated(known))

    def with_args(self, args: Iterable[Expr]) -> Self:
        clone = copy.copy(self)
        clone.args = tuple(args)
        return clone


RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
}


class Comparison(Condition):
    __slots__ = ("relation",)

    def __init__(self, left: Expr, relation: str, right: Expr) -> None:
        self.args, self.relation = (left, right), relation
        self.total, self.lo, self.hi = True, 0, 1

    def meaning(self, values: Sequence[int]) -> bool:
        return RELATIONS[self.relation](values[0], values[1])

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        (lo, hi), (other_lo, other_hi) = ranges
        if self.relation in ("<", "<="):
            return int(self.meaning((hi, other_lo))), int(self.meaning((lo, other_hi)))
        surely, possibly = lo == hi == other_lo == other_hi, lo <= other_hi and other_lo <= hi
        return (int(surely), int(possibly)) if self.relation == "==" else (1 - possibly, 1 - surely)

    def spell(self, args: Sequence[str]) -> str:
        return f"({args[0]} {self.relation} {args[1]})"


class Not(Condition):
    __slots__ = ()

    def meaning(self, values: Sequence[int]) -> bool:
        return not values[0]

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return 1 - ranges[0][1], 1 - ranges[0][0]

    def spell(self, args: Sequence[str]) -> str:
        return f"(~{args[0]})"


class And(Condition):
    __slots__ = ()
    function = "all_of"

    def meaning(self, values: Sequence[int]) -> bool:
        return all(values)

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return int(all(lo for lo, _ in ranges)), int(all(hi for _, hi in ranges))


class Or(Condition):
    __slots__ = ()
    function = "any_of"

    def meaning(self, values: Sequence[int]) -> bool:
        return any(values)

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return int(any(lo for lo, _ in ranges)), int(any(hi for _, hi in ranges))


def as_term(value: object) -> Expr:
    if isinstance(value, Expr):
        return value
    if type(value) is int:
        return Constant(value)
    if isinstance(value, bool) or getattr(value, "dtype", None) == "bool":
        return Truth(whole(value))
    return Constant(whole(value))


def as_condition(value: object, place: str) -> Expr:
    """`value` as a condition, which is always defined. `place` names what wanted one."""
    if value is None:
        raise ModelError(f"{place} needs a condition and got None: is a return missing?")
    if isinstance(value, str):
        raise ModelError(
            f"{place} needs a condition and got text: for a label, write label={value!r}"
        )
    term = as_term(value)
    if not term.boolean:
        raise ModelError(
            f"{place} needs a condition, and {term!r} is a number: compare it, as in x != 0"
        )
    return term if term.total else Comparison(term, "==", Constant(1))


def plus(left: Expr, right: Expr) -> Expr:
    if isinstance(left, Constant) and isinstance(right, Constant):
        return Constant(left.lo + right.lo)
    args, weights, constant = _summands(left)
    more_args, more_weights, more = _summands(right)
    # The constructor would go over every term again for bounds that are already known.
    result = object.__new__(Sum)
    result.args, result.weights = args + more_args, weights + more_weights
    result.constant, result.total = constant + more, left.total and right.total
    result.lo, result.hi = left.lo + right.lo, left.hi + right.hi
    return result


def scaled(term: Expr, factor: int) -> Expr:
    if isinstance(term, Constant):
        return Constant(term.lo * factor)
    args, weights, constant = _summands(term)
    return Sum(args, [weight * factor for weight in weights], constant * factor)


def times(left: Expr, right: Expr) -> Expr:
    check_bits(_magnitude(left).bit_length() + _magnitude(right).bit_length() - 1)
    return _multiplied(left, right)


def power(base: Expr, exponent: Expr) -> Expr:
    if _magnitude(base) > 1:
        check_bits((_magnitude(base) - 1).bit_length() * exponent.hi)
    return Power((base, exponent))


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


def _logical(symbol: str, *operands: Expr) -> list[Expr]:
    for operand in operands:
        if not operand.boolean:
            advice = "x ** 2 for a power" if symbol == "^" else "x != 0 to test a number"
            raise ModelError(
                f"{symbol} works on conditions, and {operand!r} is a number. Put each comparison "
                f"in parentheses, as in (x == 1) & ~(y == 2), and write {advice}"
            )
    return [as_condition(operand, symbol) for operand in operands]


def _exclusive_or(left: Expr, right: Expr) -> Expr:
    first, second = _logical("^", left, right)
    return Comparison(first, "!=", second)


def _apply(build: Callable[[Expr, Expr], Expr], left: Expr, right: object) -> Any:
    if isinstance(right, Expr):
        return build(left, right)
    if type(right) is int:
        return build(left, Constant(right))
    if getattr(right, "ndim", 0):  # Our arrays and NumPy's work element by element.
        from .arrays import Array  # Late: arrays are built on this module.

        return Array.of(right).map(lambda item: build(left, item))
    return build(left, as_term(right))


def _abridged(node: Expr, depth: int) -> str:
    if depth == 0 and node.args:
        return "..."
    shown = [_abridged(arg, depth - 1) for arg in node.args[:6]]
    return node.spell(shown + ["..."] * (len(node.args) > 6))
