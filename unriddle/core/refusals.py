"""The Python operators that an expression refuses, each with advice on what to write instead."""

from __future__ import annotations

from types import FunctionType
from typing import Any, NoReturn

from ..runtime.errors import ModelError
from .numpy_protocol import NumpyOperand


class _Refusals(NumpyOperand):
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
            "all_different(xs) or count_distinct(xs) for len(set(xs)), and table or element for "
            "a dict lookup"
        )

    def __iter__(self) -> NoReturn:
        raise ModelError(f"{self!r} is one expression, and a collection is needed: write [x, y]")

    __int__ = __float__ = __round__ = NumpyOperand.__index__


def install(kind: Any) -> None:
    """Give a class these methods and NumPy's. A compiled class cannot inherit them."""
    for source in NumpyOperand, _Refusals:
        for name, member in vars(source).items():
            if isinstance(member, FunctionType | property):
                setattr(kind, name, member)
    for subclass in kind.__subclasses__():  # Each was made unhashable for having its own ==.
        install(subclass)
