"""Conditions made of conditions."""

from __future__ import annotations

from typing import Any

from ..core.arrays import Array, as_terms
from ..core.errors import ModelError
from ..core.expressions import And, Expr, IfThenElse, Not, Or, Term, as_condition, as_term
from .base import examples


@examples((([True, True],), True), (([],), True), (([True, False],), False))
def all_of(conditions: Any) -> Expr:
    """Every condition holds."""
    return And(as_condition(item, "all_of") for item in as_terms(conditions, "all_of"))


@examples((([False, True],), True), (([],), False), (([False, False],), False))
def any_of(conditions: Any) -> Expr:
    """At least one condition holds."""
    return Or(as_condition(item, "any_of") for item in as_terms(conditions, "any_of"))


@examples(((False, False), True), ((True, True), True), ((True, False), False))
def implies(premise: Term, conclusion: Term) -> Expr:
    """If the premise holds, so does the conclusion."""
    if isinstance(premise, Array | list) or isinstance(conclusion, Array | list):
        raise ModelError("implies takes two single conditions: wrap several in all_of(...)")
    return Or([Not([as_condition(premise, "implies")]), as_condition(conclusion, "implies")])


@examples(((True, 1, 2), 1), ((False, 1, 2), 2))
def if_then_else(condition: Term, then: Term, otherwise: Term) -> Expr:
    """`then if condition else otherwise`. Only the chosen branch need be defined."""
    return IfThenElse([as_condition(condition, "if_then_else"), as_term(then), as_term(otherwise)])
