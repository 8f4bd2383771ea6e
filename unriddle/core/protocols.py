"""What Python's and NumPy's protocols get from an expression: its meaning, or advice.

NumPy is never imported here.
"""

from __future__ import annotations

import math
import operator
import sys
import threading
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from types import FunctionType
from typing import Any, Literal, NoReturn, Protocol, TypeAlias, TypeVar

from ..runtime.errors import ModelError
from .advice import has_no_method, has_no_value

Gives = TypeVar("Gives", covariant=True)

#: For each of NumPy's functions, our method; and the one for when only its right operand is ours.
_BINARY = {
    "add": ("add", "radd"),
    "subtract": ("sub", "rsub"),
    "multiply": ("mul", "rmul"),
    "divide": ("truediv", "rtruediv"),
    "floor_divide": ("floordiv", "rfloordiv"),
    "remainder": ("mod", "rmod"),
    "power": ("pow", "rpow"),
    "left_shift": ("lshift", "rlshift"),
    "right_shift": ("rshift", "rrshift"),
    "matmul": ("matmul", "rmatmul"),
    "equal": ("eq", "eq"),
    "not_equal": ("ne", "ne"),
    "less": ("lt", "gt"),
    "less_equal": ("le", "ge"),
    "greater": ("gt", "lt"),
    "greater_equal": ("ge", "le"),
    **{
        f"{kind}_{word}": (word, f"r{word}")
        for kind in ("bitwise", "logical")
        for word in ("and", "or", "xor")
    },
}
_UNARY: dict[str, Callable[[Any], Any]] = {
    "absolute": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "negative": operator.neg,
    "positive": operator.pos,
    "square": lambda operand: operand * operand,
    "invert": operator.invert,
    "logical_not": operator.invert,
}
_ADVICE = {
    "maximum": "maximum(xs), or maximum([a, b]) for each pair",
    "minimum": "minimum(xs), or minimum([a, b]) for each pair",
    "multiply": "math.prod(xs)",
    "gcd": "unriddle's gcd(a, b)",
}

_refused = threading.local()

#: `Array.of`. Arrays are built on expressions, so `core.arrays` fills this in.
as_array: Callable[[Any], Any]
#: An operator on a term, by its symbol. `core.expressions` fills this in.
apply: Callable[..., Any]
#: The same, where an operand may be a fraction. `core.rationals` fills this in.
with_fractions: Callable[[str, Any, Any, bool], Any]


class NumpyScalar(Protocol[Gives]):
    @property
    def ndim(self) -> Literal[0]: ...
    def item(self) -> Gives: ...


class NumpyArray(Protocol):
    """Or a table of pandas'. Its type does not say how many axes it has."""

    def __array__(self) -> object: ...
    def __len__(self) -> int: ...


#: A whole number, be it Python's or NumPy's.
Whole: TypeAlias = int | NumpyScalar[int]


class NumpyOperand:
    """NumPy's functions and operators come here, and get our meaning or advice."""

    __slots__ = ()

    def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, **options: Any) -> Any:
        name = ufunc.__name__
        if method == "__call__" and not options:
            if name in _UNARY:
                return _UNARY[name](self)
            flipped = operands[0] is not self
            if name in _BINARY and (ours := getattr(self, f"__{_BINARY[name][flipped]}__", None)):
                return ours(operands[not flipped])
        advice = _ADVICE.get(name, "it with + - * // % ** abs, comparisons and if_then_else")
        if options.get("out"):
            advice = "a = a + x, since a NumPy array cannot be changed to hold them"
        raise ModelError(f"NumPy's {name} cannot work on unknown values: write {advice}")

    def __index__(self) -> NoReturn:
        _refused.index = self._asked_by(asker := sys._getframe().f_back)
        raise ModelError(has_no_value(self, asker))

    @property
    def __array_interface__(self) -> NoReturn:
        # In costs[0, x], NumPy hides the error from __index__, and asks for this in the same step.
        if getattr(_refused, "index", None) == self._asked_by(sys._getframe().f_back):
            del _refused.index
            raise ModelError(has_no_value(self, None))
        raise AttributeError("__array_interface__")

    def _asked_by(self, frame: Any) -> tuple[int, int, int]:
        return id(self), id(frame), frame.f_lasti if frame else 0


class Unknowable(NumpyOperand):
    """What Python cannot ask of any term."""

    def __bool__(self) -> NoReturn:
        raise ModelError(
            f"{self!r} has no truth value until it is solved. Write (a == b) & (b == c) for "
            "a == b == c; & | ~ for and, or, not; one_of(x, values) for in; all_of, any_of, "
            "minimum and maximum for all, any, min and max; implies or if_then_else for if"
        )

    def __hash__(self) -> NoReturn:
        raise ModelError(
            f"{self!r} cannot be in a set or be a key. Write one_of(x, values) for x in {{...}}, "
            "all_different(xs) or count_distinct(xs) for len(set(xs)), and table or element for "
            "a dict lookup"
        )

    __float__ = NumpyOperand.__index__


class _Integral:
    """The operators of an integer term that make no node of their own."""

    def __truediv__(self, other: Any) -> Any:
        return with_fractions("/", self, other, False)  # noqa: F821

    def __rtruediv__(self, other: Any) -> Any:
        return with_fractions("/", self, other, True)  # noqa: F821

    # A term is whole if its prices all happen to be, and must then still be open to rounding.
    def __round__(self, digits: Any = None) -> Any:
        return self if digits is None or digits >= 0 else round(round(self / Fraction(1), digits))

    __floor__ = __ceil__ = __trunc__ = __round__

    def bit_count(self) -> NoReturn:
        raise ModelError(has_no_method(self, "bit_count"))

    def bit_length(self) -> NoReturn:
        raise ModelError(has_no_method(self, "bit_length"))

    def __iter__(self) -> NoReturn:
        raise ModelError(f"{self!r} is one expression, and a collection is needed: write [x, y]")

    __int__ = NumpyOperand.__index__


def foreign_operand(symbol: str, node: Any, other: Any, swapped: bool) -> Any:
    """An operator's result, if its other operand is no term or int. Else NotImplemented."""
    if getattr(other, "ndim", None):  # Our arrays and NumPy's work element by element.
        return as_array(other).map(partial(apply, symbol, node, swapped=swapped))  # noqa: F821
    return with_fractions(symbol, node, other, swapped)  # noqa: F821


def install(kind: Any) -> None:
    """Give a class these methods and NumPy's. A compiled class cannot inherit them."""
    for source in NumpyOperand, Unknowable, _Integral:
        for name, member in vars(source).items():
            if isinstance(member, FunctionType | property):
                setattr(kind, name, member)
    for subclass in kind.__subclasses__():  # Each was made unhashable for having its own ==.
        install(subclass)
