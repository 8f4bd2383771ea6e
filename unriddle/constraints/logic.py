"""Conditions made of conditions."""

# mypy: disable-error-code="overload-overlap"

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any, TypeAlias, TypeVar, overload

from ..core.arrays import Array, Matrix, Vector, has_axes, item_by_item
from ..core.conditions import And, Not, Or
from ..core.enumerations import EitherName, EnumArray, EnumTerm, either
from ..core.expressions import Expr, Term, as_condition
from ..core.operands import as_terms, flattened, is_collection
from ..core.rationals import Exact, Rational, chosen, has_fractions
from ..core.types import Condition, Conditions, Proposition, Terms
from ..runtime.errors import ModelError
from .base import examples

V = TypeVar("V")
Name = TypeVar("Name", bound=str | Enum)
# What may be broadcast to one axis, to two, and to any number.
_Row: TypeAlias = Proposition | Array[Condition] | Sequence[Proposition]
_Grid: TypeAlias = _Row | Array[Array[Condition]] | Sequence[_Row]
_Several: TypeAlias = Proposition | Conditions
_Named: TypeAlias = EnumTerm[Any] | EnumArray


@examples((([True, True],), True), (([],), True), (([True, False],), False))
def all_of(conditions: Conditions) -> Condition:
    """The condition that every one of several holds: Python's `all`.

    Args:
        conditions: A list, an array or a generator of conditions. If it is empty, this is true.

    >>> from unriddle import Model, all_of, solve
    >>> model = Model()
    >>> x = model.int_var("x", 1, 20)
    >>> model.add(all_of(x % divisor == 0 for divisor in (2, 3, 4)))
    >>> solve(model).solution[x]
    12
    """
    return And([as_condition(item, "all_of") for item in as_terms(conditions, "all_of")])


@examples((([False, True],), True), (([],), False), (([False, False],), False))
def any_of(conditions: Conditions) -> Condition:
    """The condition that at least one of several holds: Python's `any`.

    Args:
        conditions: A list, an array or a generator of conditions. If it is empty, this is false.

    >>> from unriddle import Model, any_of, count
    >>> model = Model()
    >>> model.add(any_of(model.int_array("dice", 2, 1, 6) == 6))
    >>> count(model)
    11
    """
    return Or([as_condition(item, "any_of") for item in as_terms(conditions, "any_of")])


@overload
def implies(premise: Proposition, conclusion: Proposition) -> Condition: ...
@overload
def implies(premise: _Row, conclusion: _Row) -> Array[Condition]: ...
@overload
def implies(premise: _Grid, conclusion: _Grid) -> Array[Array[Condition]]: ...
@overload
def implies(premise: _Several, conclusion: _Several) -> Array: ...
@examples(((False, False), True), ((True, True), True), ((True, False), False))
def implies(premise: Proposition | Conditions, conclusion: Proposition | Conditions) -> Any:
    """The condition that if the premise holds, so does the conclusion.

    Args:
        premise, conclusion: Conditions. If either is an array or a list, the result is an array,
            with a condition for each item. They are broadcast as for `|`.

    >>> from unriddle import Model, implies, solve
    >>> model = Model()
    >>> rain, wet = model.bool_var("rain"), model.bool_array("wet", 2)
    >>> model.add(implies(rain, wet), rain)
    >>> solve(model).solution[wet]
    [1, 1]
    """
    if _has_arrays("implies", premise, conclusion):
        return item_by_item(implies, premise, conclusion)
    return Or([Not([as_condition(premise, "implies")]), as_condition(conclusion, "implies")])


@overload
def if_then_else(
    condition: Proposition, then: Proposition, otherwise: Proposition
) -> Condition: ...
@overload
def if_then_else(condition: Proposition, then: Term, otherwise: Term) -> Expr: ...
@overload
def if_then_else(condition: Proposition, then: Exact, otherwise: Exact) -> Rational: ...
@overload
def if_then_else(condition: Proposition, then: EnumTerm[V], otherwise: object) -> EnumTerm[V]: ...
@overload
def if_then_else(condition: Proposition, then: object, otherwise: EnumTerm[V]) -> EnumTerm[V]: ...
@overload
def if_then_else(condition: _Row, then: _Row, otherwise: _Row) -> Array[Condition]: ...
@overload
def if_then_else(condition: _Row, then: Term | Vector, otherwise: Term | Vector) -> Array[Expr]: ...
@overload
def if_then_else(condition: _Grid, then: _Grid, otherwise: _Grid) -> Array[Array[Condition]]: ...
@overload
def if_then_else(
    condition: _Grid, then: Term | Vector | Matrix, otherwise: Term | Vector | Matrix
) -> Array[Array[Expr]]: ...
@overload
def if_then_else(
    condition: _Several, then: Name | EitherName[Name], otherwise: Name | EitherName[Name]
) -> EitherName[Name]: ...
@overload
def if_then_else(condition: _Several, then: Term | Terms, otherwise: Term | Terms) -> Array: ...
@overload
def if_then_else(condition: _Several, then: _Named, otherwise: object) -> EnumArray: ...
@overload
def if_then_else(condition: _Several, then: object, otherwise: _Named) -> EnumArray: ...
@examples(((True, 1, 2), 1), ((False, 1, 2), 2))
def if_then_else(condition: Proposition | Conditions, then: object, otherwise: object) -> Any:
    """The term `then if condition else otherwise`.

    If any of the three is an array or a list, it chooses item by item, as `numpy.where` does.

    Args:
        condition: It chooses between the two.
        then, otherwise: Terms, which may be fractions or have named values. Only the one that is
            chosen need be defined. If both are plain names, the result stands where a name could:
            it may be compared with a variable that has named values, or be what that `becomes`.

    >>> from unriddle import Model, if_then_else, solutions
    >>> model = Model()
    >>> n = model.int_var("n", 1, 40)
    >>> model.add(if_then_else(n % 2 == 0, n // 2, 3 * n + 1) == 16)
    >>> sorted(solution[n] for solution in solutions(model))
    [5, 32]
    """
    _has_arrays("if_then_else", condition)
    if not has_fractions(flattened([then, otherwise])):
        return either(condition, then, otherwise)
    if any(map(has_axes, (condition, then, otherwise))):
        return item_by_item(if_then_else, condition, then, otherwise)
    return chosen([then, otherwise], lambda terms: either(condition, *terms))


def _has_arrays(place: str, *operands: object) -> bool:
    """Other collections are refused, as they are by the operators."""
    several = [each for each in operands if is_collection(each) or isinstance(each, Mapping)]
    for each in several:
        if not has_axes(each):
            fix = "list(d.values())" if isinstance(each, Mapping) else "list(...)"
            raise ModelError(f"{place} takes single conditions, arrays and lists: write {fix}")
    return bool(several)
