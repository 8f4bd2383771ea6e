"""Conditions made of conditions."""

from __future__ import annotations

from typing import Any, TypeVar, overload

from ..core.arithmetic import IfThenElse
from ..core.arrays import Array, as_terms
from ..core.conditions import And, Not, Or
from ..core.enumerations import EnumTerm, choice_among
from ..core.expressions import Expr, Term, as_condition
from ..core.types import Condition, Conditions, Proposition
from ..runtime.errors import ModelError
from .base import examples

V = TypeVar("V")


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
    return And(as_condition(item, "all_of") for item in as_terms(conditions, "all_of"))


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
    return Or(as_condition(item, "any_of") for item in as_terms(conditions, "any_of"))


@examples(((False, False), True), ((True, True), True), ((True, False), False))
def implies(premise: Proposition, conclusion: Proposition) -> Condition:
    """The condition that if the premise holds, so does the conclusion.

    Args:
        premise, conclusion: Single conditions.

    >>> from unriddle import Model, implies, solve
    >>> model = Model()
    >>> rain, wet = model.bool_var("rain"), model.bool_var("wet")
    >>> model.add(implies(rain, wet), rain)
    >>> solve(model).solution[wet]
    1
    """
    if isinstance(premise, Array | list) or isinstance(conclusion, Array | list):
        raise ModelError("implies takes two single conditions: wrap several in all_of(...)")
    return Or([Not([as_condition(premise, "implies")]), as_condition(conclusion, "implies")])


@overload
def if_then_else(
    condition: Proposition, then: Proposition, otherwise: Proposition
) -> Condition: ...
@overload
def if_then_else(condition: Proposition, then: Term, otherwise: Term) -> Expr: ...
@overload
def if_then_else(condition: Proposition, then: EnumTerm[V], otherwise: object) -> EnumTerm[V]: ...
@overload
def if_then_else(condition: Proposition, then: object, otherwise: EnumTerm[V]) -> EnumTerm[V]: ...
@examples(((True, 1, 2), 1), ((False, 1, 2), 2))
def if_then_else(condition: Proposition, then: object, otherwise: object) -> Any:
    """The term `then if condition else otherwise`.

    Args:
        condition: It chooses between the two.
        then, otherwise: Terms. Only the one that is chosen need be defined.

    >>> from unriddle import Model, if_then_else, solutions
    >>> model = Model()
    >>> n = model.int_var("n", 1, 40)
    >>> model.add(if_then_else(n % 2 == 0, n // 2, 3 * n + 1) == 16)
    >>> sorted(solution[n] for solution in solutions(model))
    [5, 32]
    """
    test = as_condition(condition, "if_then_else")
    if isinstance(then, str) and isinstance(otherwise, str):
        raise ModelError(
            "if_then_else cannot choose between two plain names: look one up by a variable with "
            f"named values, as in element({{{otherwise!r}: {then!r}, {then!r}: {otherwise!r}}}, x)"
        )
    return choice_among([then, otherwise], "if_then_else", lambda terms: IfThenElse([test, *terms]))
