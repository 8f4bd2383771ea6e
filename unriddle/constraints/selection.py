"""Picking one of several terms."""

# mypy: disable-error-code="overload-overlap"

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, ValuesView
from enum import Enum
from functools import partial, reduce
from typing import Any, TypeAlias, TypeVar, overload

from ..core.arithmetic import Element
from ..core.arrays import Array
from ..core.enumerations import (
    EnumArray,
    EnumTerm,
    NamedKey,
    choice_among,
    has_named_values,
    looked_up,
)
from ..core.expressions import Expr, Term
from ..core.numbers import Bounds, whole
from ..core.operands import as_terms, leaves_of
from ..core.protocols import NumpyArray
from ..core.rationals import Exact, Rational, chosen, has_fractions, rational
from ..core.types import Condition, Nested, Proposition, Terms
from ..runtime.errors import ModelError
from .base import examples

V = TypeVar("V")
Name = TypeVar("Name", bound=str | Enum)
_Table: TypeAlias = Sequence[V] | Array[V] | Iterator[V] | ValuesView[V] | Mapping[Any, V]


class Extremum(Expr):
    """The least or the greatest of its operands."""

    def __init__(self, xs: Any, *, least: bool) -> None:
        self.least = least
        self.name = "minimum" if least else "maximum"
        if not (terms := as_terms(xs, self.name, compared=True)):
            raise ModelError(f"an empty list has no {self.name}: add a default item to it")
        super().__init__(terms)

    def _parameters(self) -> Hashable:
        return (self.least,)

    def meaning(self, values: Sequence[int]) -> int:
        return min(values) if self.least else max(values)

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return self.meaning([lo for lo, _ in ranges]), self.meaning([hi for _, hi in ranges])

    def spell(self, args: Sequence[str]) -> str:
        return f"{self.name}([{', '.join(args)}])"


def _extreme(xs: Any, *, least: bool) -> Any:
    def better(a: Rational, b: Rational) -> Any:
        return chosen([a, b], partial(Element, b < a if least else a < b))

    items = leaves_of(xs, "minimum" if least else "maximum", compared=True)
    if has_fractions(items) and not all(rational(x).ratio.is_scaled for x in items):
        return reduce(better, map(rational, items))
    return chosen(items, partial(Extremum, least=least))


@overload
def minimum(xs: Terms) -> Expr: ...
@overload
def minimum(xs: Nested[Exact]) -> Rational: ...
@examples((([2, -1, 1],), -1), (([1],), 1))
def minimum(xs: Terms | Nested[Exact]) -> Any:
    """The term for the least of several: Python's `min`.

    Args:
        xs: A list or an array of terms or fractions, which is not empty.

    >>> from unriddle import Model, count, minimum
    >>> model = Model()
    >>> model.add(minimum(model.int_array("dice", 2, 1, 6)) == 5)
    >>> count(model)  # 55, 56 and 65
    3
    """
    return _extreme(xs, least=True)


@overload
def maximum(xs: Terms) -> Expr: ...
@overload
def maximum(xs: Nested[Exact]) -> Rational: ...
@examples((([2, -1, 1],), 2), (([1],), 1))
def maximum(xs: Terms | Nested[Exact]) -> Any:
    """The term for the greatest of several: Python's `max`.

    Args:
        xs: A list or an array of terms or fractions, which is not empty.

    >>> from unriddle import Model, count, maximum
    >>> model = Model()
    >>> model.add(maximum(model.int_array("dice", 2, 1, 6)) == 2)
    >>> count(model)  # 12, 21 and 22
    3
    """
    return _extreme(xs, least=False)


@overload
def element(xs: NumpyArray, index: Term) -> Any: ...
@overload
def element(xs: _Table[Proposition], index: Term | NamedKey) -> Condition: ...
@overload
def element(xs: _Table[Term], index: Term | NamedKey) -> Expr: ...
@overload
def element(xs: _Table[Exact], index: Term | NamedKey) -> Rational: ...
@overload
def element(xs: _Table[Iterable[Term]], index: Term) -> Array[Expr]: ...
@overload
def element(xs: EnumArray[V], index: Term) -> V: ...
@overload
def element(xs: _Table[EnumTerm[V]], index: Term | NamedKey) -> EnumTerm[V]: ...
@overload
def element(xs: Mapping[Any, Name], index: NamedKey) -> EnumTerm[Name]: ...
@overload
def element(xs: _Table[EnumTerm[Any] | str | Enum], index: Term | NamedKey) -> EnumTerm[Any]: ...
@examples((([4, 5, 6], 1), 5), (([4, 5], -1), 5))
def element(xs: Any, index: Any) -> Any:
    """The term `xs[index]`, where the index may be a variable.

    Args:
        xs: A list or an array, of numbers or other terms. They may be fractions.
        index: It counts from 0. A variable index outside `0..len-1` leaves the term undefined.
            If it has named values, `xs` is a dict with a key for each. It may then be a tuple.

    >>> from unriddle import Model, element, solve
    >>> model = Model()
    >>> choice = model.int_var("choice", 0, 2)
    >>> model.minimize(element([30, 10, 20], choice))
    >>> solve(model).solution[choice]
    1
    """
    if has_named_values(index):
        if isinstance(xs, Mapping) and has_fractions(options := list(xs.values())):
            return chosen(
                options, lambda terms: looked_up(dict(zip(xs, terms, strict=True)), index)
            )
        return looked_up(xs, index)
    place = index if isinstance(index, Expr) else whole(index, "an index")
    if isinstance(xs, EnumArray):
        return xs[place]
    if not isinstance(xs, Array | list | tuple) and not hasattr(xs, "ndim"):
        xs = leaves_of(xs, "element")
    if isinstance(xs, list | tuple) and any(isinstance(x, EnumTerm) for x in xs):
        return choice_among(xs, "element", lambda terms: Array.of(terms)[place])
    labels = list(xs.index) if hasattr(xs, "iloc") else []
    if labels != list(range(len(labels))) and all(isinstance(each, int) for each in labels):
        raise ModelError(
            f"element counts from 0, but this index starts {labels[:3]}: pass .to_numpy() to go "
            "by position, or .reindex(range(n), fill_value=0) to go by label"
        )
    return Array.of(xs)[place]
