"""Expressions, and the Python operators that build them.

A node holds its operands (`args`), bounds on its value (`lo`, `hi`), whether it is defined for
every assignment (`total`), and its meaning on plain integers. Nodes are immutable and cannot be
hashed, so tables of them are keyed by `id`. A model has millions, so this module is compiled.
"""

from __future__ import annotations

import copy
import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import Any, ClassVar, Final, TypeAlias, final

from mypy_extensions import mypyc_attr

from ..runtime.errors import ModelError
from . import numpy_protocol, refusals
from .domain import Domain
from .limits import MAX_BITS, check_bits
from .numbers import (
    Bounds,
    power_bounds,
    product_bounds,
    quotient_bounds,
    remainder_bounds,
    spelt,
    whole,
)

Term: TypeAlias = "Expr | int"

# A sum copies the terms of a shorter one and nests a longer one, so `sum()` takes linear time.
_LONGEST_COPIED_SUM: Final = 48


@mypyc_attr(allow_interpreted_subclasses=True)
class Expr:  # noqa: PLW1641 (`refusals` gives it a hash that refuses)
    """An integer expression over a model's variables."""

    function: ClassVar[str] = ""
    #: The attributes that pickling and copying must carry, since compiled nodes have no dict.
    _fields: ClassVar[tuple[str, ...]] = ("args", "lo", "hi", "total")

    args: tuple[Expr, ...]
    lo: int
    hi: int
    total: bool

    def __init__(self, args: Iterable[Expr]) -> None:
        self._set_operands(tuple(args))

    def _set_operands(self, args: tuple[Expr, ...]) -> None:
        self.args = args
        self.total = all_total(args) and self.always_defined()
        self.lo, self.hi = self.bounds([(arg.lo, arg.hi) for arg in args])

    def meaning(self, values: Sequence[int]) -> int | None:
        """The value, given those of the operands; None where it is undefined."""
        raise NotImplementedError

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        """Bounds on the value, wherever it is defined, given bounds on the operands."""
        raise NotImplementedError

    def always_defined(self) -> bool:
        return True

    def decompose(self) -> Any:
        """The same value, written with simpler nodes; or None. See `core.decomposition`."""
        return None

    def _parameters(self) -> Hashable:
        """All that sets it apart from others of its class with the same operands.

        None if that is not known. See `core.shapes`.
        """
        return ()

    def spell(self, args: Sequence[str]) -> str:
        """This node as Python source, given its operands as source."""
        return f"{self.function or type(self).__name__}([{', '.join(args)}])"

    def with_args(self, args: Iterable[Any]) -> Expr:
        """A node with the same parameters, and these operands."""
        clone = copy.copy(self)
        clone._set_operands(tuple([as_term(arg) for arg in args]))
        return clone

    @property
    def boolean(self) -> bool:
        """Whether this may stand where a condition is wanted."""
        return False

    def __getstate__(self) -> Any:
        get_state: Any = object.__getstate__
        state = get_state(self)
        attributes, slots = state if isinstance(state, tuple) else (state, {})
        return attributes, slots | {name: getattr(self, name) for name in self._fields}

    def __setstate__(self, state: Any) -> None:
        self.total, self.lo, self.hi = True, 0, 1  # A Constraint's own attributes hide these.
        set_attribute: Any = object.__setattr__
        for part in state:
            for name, value in (part or {}).items():
                set_attribute(self, "_boolean" if name == "boolean" else name, value)

    def __repr__(self) -> str:
        text = _abridged(self, 5)
        return text if len(text) <= 200 else text[:197] + "..."

    def __add__(self, other: Any) -> Any:
        return _apply("+", self, other)

    def __radd__(self, other: Any) -> Any:
        return _apply("+", self, other)

    def __sub__(self, other: Any) -> Any:
        return _apply("-", self, other)

    def __rsub__(self, other: Any) -> Any:
        return _apply("-", self, other, True)

    def __mul__(self, other: Any) -> Any:
        return _apply("*", self, other)

    def __rmul__(self, other: Any) -> Any:
        return _apply("*", self, other)

    def __floordiv__(self, other: Any) -> Any:
        return _apply("//", self, other)

    def __rfloordiv__(self, other: Any) -> Any:
        return _apply("//", self, other, True)

    def __mod__(self, other: Any) -> Any:
        return _apply("%", self, other)

    def __rmod__(self, other: Any) -> Any:
        return _apply("%", self, other, True)

    def __divmod__(self, other: Any) -> Any:
        return _apply("//", self, other), _apply("%", self, other)

    def __pow__(self, other: Any, modulus: Any = None) -> Any:
        if modulus is not None:
            raise ModelError("pow() cannot take a modulus here: write x ** y % m")
        return _apply("**", self, other)

    def __rpow__(self, other: Any) -> Any:
        return _apply("**", self, other, True)

    def __neg__(self) -> Expr:
        return scaled(as_term(self), -1)

    def __pos__(self) -> Expr:
        return self

    def __abs__(self) -> Expr:
        return Absolute((as_term(self),))

    def __eq__(self, other: object) -> Any:
        return _apply("==", self, other)

    def __ne__(self, other: object) -> Any:
        return _apply("!=", self, other)

    def __lt__(self, other: Any) -> Any:
        return _apply("<", self, other)

    def __le__(self, other: Any) -> Any:
        return _apply("<=", self, other)

    def __gt__(self, other: Any) -> Any:
        return _apply("<", self, other, True)

    def __ge__(self, other: Any) -> Any:
        return _apply("<=", self, other, True)

    def __and__(self, other: Any) -> Any:
        return _apply("&", self, other)

    def __rand__(self, other: Any) -> Any:
        return _apply("&", self, other)

    def __or__(self, other: Any) -> Any:
        return _apply("|", self, other)

    def __ror__(self, other: Any) -> Any:
        return _apply("|", self, other)

    def __xor__(self, other: Any) -> Any:
        return _apply("^", self, other)

    def __rxor__(self, other: Any) -> Any:
        return _apply("^", self, other)

    def __invert__(self) -> Expr:
        return Not((_logical("~", self),))


@mypyc_attr(serializable=True)
class Constant(Expr):
    def __init__(self, value: int) -> None:
        self.args, self.total = (), True
        self.lo = self.hi = value

    def _parameters(self) -> Hashable:
        return (self.lo,)

    def spell(self, args: Sequence[str]) -> str:
        return spelt(self.lo) if self.lo >= 0 else f"({spelt(self.lo)})"


@final
@mypyc_attr(serializable=True)
class Truth(Constant):
    """True or False, as opposed to the numbers 1 and 0."""

    @property
    def boolean(self) -> bool:
        return True

    def spell(self, args: Sequence[str]) -> str:
        return "all_of([])" if self.lo else "any_of([])"


@mypyc_attr(serializable=True)
class Variable(Expr):
    """An unknown. `index` is its place in its model, and in each solution's values."""

    _fields: ClassVar[tuple[str, ...]] = (*Expr._fields, "index", "name", "domain")

    def __init__(self, index: int, name: str, domain: Domain) -> None:
        self.index, self.name, self.domain = index, name, domain
        self.args, self.total, self.lo, self.hi = (), True, domain.lo, domain.hi

    def _parameters(self) -> Hashable:
        return None

    def spell(self, args: Sequence[str]) -> str:
        return self.name


@final
@mypyc_attr(serializable=True)
class BoolVariable(Variable):
    @property
    def boolean(self) -> bool:
        return True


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


@mypyc_attr(allow_interpreted_subclasses=True)
class Condition(Expr):
    """An expression that is true (1) or false (0); false if any operand is undefined."""

    @property
    def boolean(self) -> bool:
        return True

    def _set_operands(self, args: tuple[Expr, ...]) -> None:
        self.args, self.total, self.lo, self.hi = args, True, 0, 1

    def with_args(self, args: Iterable[Any]) -> Expr:
        clone = copy.copy(self)
        clone.args = tuple([as_term(arg) for arg in args])
        return clone

    def meaning(self, values: Sequence[int]) -> bool:
        raise NotImplementedError

    def violated(self, values: Sequence[int | None]) -> bool:
        """Whether the operands known so far (the others are None) already make this false."""
        return False

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        node: Any = self  # A user's methods may return any truth value.
        known = [lo if lo == hi else None for lo, hi in ranges]
        if None not in known:
            truth = int(node.meaning(known))
            return truth, truth
        return 0, int(not node.violated(known))


RELATIONS: Final[dict[str, Callable[[int, int], bool]]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
}


@final
@mypyc_attr(serializable=True)
class Comparison(Condition):
    _fields: ClassVar[tuple[str, ...]] = (*Expr._fields, "relation", "mirrored")
    #: Whether it was written with > or >=, which matters only when it is printed.
    mirrored: bool = False

    def __init__(self, left: Expr, relation: str, right: Expr) -> None:
        self.args, self.relation = (left, right), relation
        self.total, self.lo, self.hi = True, 0, 1

    def _parameters(self) -> Hashable:
        return (self.relation,)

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


@final
@mypyc_attr(serializable=True)
class Not(Condition):
    def meaning(self, values: Sequence[int]) -> bool:
        return not values[0]

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return 1 - ranges[0][1], 1 - ranges[0][0]

    def spell(self, args: Sequence[str]) -> str:
        return f"(~{args[0]})"


@final
@mypyc_attr(serializable=True)
class And(Condition):
    function: ClassVar[str] = "all_of"

    def meaning(self, values: Sequence[int]) -> bool:
        return all(values)

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return int(all(lo for lo, _ in ranges)), int(all(hi for _, hi in ranges))


@final
@mypyc_attr(serializable=True)
class Or(Condition):
    function: ClassVar[str] = "any_of"

    def meaning(self, values: Sequence[int]) -> bool:
        return any(values)

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return int(any(lo for lo, _ in ranges)), int(any(hi for _, hi in ranges))


@final
@mypyc_attr(serializable=True)
class Indicator(Condition):
    """Stands as an operand for a user's constraint that has its own `lo`, `hi` or `total`."""

    def meaning(self, values: Sequence[int]) -> bool:
        return bool(values[0])

    def decompose(self) -> Any:
        return And(self.args)

    def with_args(self, args: Iterable[Any]) -> Expr:
        return Indicator(args)

    def spell(self, args: Sequence[str]) -> str:
        return args[0]


def _hides_its_bounds(node: Any) -> bool:
    lo, hi = node.lo, node.hi
    return not (type(lo) is int and type(hi) is int and (lo, hi) == (0, 1) and node.total is True)


def all_total(nodes: tuple[Expr, ...]) -> bool:
    return all(node.total for node in nodes)


def as_term(value: object) -> Expr:
    if isinstance(value, Expr):
        may_be_users = isinstance(value, Condition) and not isinstance(value, (Comparison, And, Or))
        return Indicator((value,)) if may_be_users and _hides_its_bounds(value) else value
    if type(value) is int:
        return Constant(value)
    if isinstance(value, bool) or getattr(value, "dtype", None) == "bool":
        return Truth(whole(value))
    return Constant(whole(value))


def as_condition(value: object, place: str) -> Expr:
    """`value` as a condition, which is always defined. `place` names what wanted one."""
    if isinstance(value, Condition):
        return value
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


def _logical(symbol: str, operand: Expr) -> Expr:
    if not operand.boolean:
        advice = "x ** 2 for a power" if symbol == "^" else "x != 0 to test a number"
        raise ModelError(
            f"{symbol} works on conditions, and {operand!r} is a number. Put each comparison "
            f"in parentheses, as in (x == 1) & ~(y == 2), and write {advice}"
        )
    return as_condition(operand, symbol)


def _apply(symbol: str, node: Expr, other: Any, swapped: bool = False) -> Any:
    if not isinstance(other, (Expr, int)) and _is_array(other):
        return numpy_protocol.as_array(other).map(partial(_apply, symbol, node, swapped=swapped))
    node, term = as_term(node), as_term(other)
    result = _operation(symbol, term, node) if swapped else _operation(symbol, node, term)
    if swapped and isinstance(result, Comparison):
        result.mirrored = True
    return result


def _is_array(value: Any) -> bool:
    """Our arrays and NumPy's work element by element."""
    return bool(getattr(value, "ndim", 0))


def _operation(symbol: str, left: Expr, right: Expr) -> Expr:
    if symbol in ("==", "!=", "<", "<="):
        return Comparison(left, symbol, right)
    if symbol in ("+", "-"):
        return plus(left, right if symbol == "+" else scaled(right, -1))
    if symbol in ("*", "**"):
        return times(left, right) if symbol == "*" else power(left, right)
    if symbol in ("//", "%"):
        return Quotient((left, right)) if symbol == "//" else Remainder((left, right))
    left, right = _logical(symbol, left), _logical(symbol, right)
    if symbol == "^":
        return Comparison(left, "!=", right)
    return And((left, right)) if symbol == "&" else Or((left, right))


def _abridged(node: Expr, depth: int) -> str:
    if depth == 0 and node.args:
        return "..."
    shown = [_abridged(arg, depth - 1) for arg in node.args[:6]]
    return node.spell(shown + ["..."] * (len(node.args) > 6))


refusals.install(Expr)
