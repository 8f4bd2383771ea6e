"""Checks each expression that enters a model. It sees every node, so it is compiled."""

from __future__ import annotations

from typing import Any

from ..runtime.errors import ModelError
from .arithmetic import Sum
from .bindings import CallsLater
from .conditions import Comparison
from .expressions import Expr, Variable
from .limits import MAX_TERMS, check_size
from .walks import AUXILIARY, identity


def admit(
    roots: list[Expr], own: list[Variable], known: set[int], terms: int, callers: list[Any]
) -> int:
    """Check that the nodes under `roots` use only `own` variables, and fit the limit on size.

    `known` identifies the nodes that were admitted before, which have `terms` operands in all. It
    gains the new ones, and `callers` those that hold a user's function. Returns the new total.
    """
    fresh: list[Expr] = []
    stack = roots.copy()
    try:
        while stack:
            node = stack.pop()
            if isinstance(node, Variable):
                check_owned(node, own)
            elif node.args and (key := identity(node)) not in known:
                known.add(key)
                fresh.append(node)
                for arg in node.args:
                    stack.append(arg)
                terms += len(node.args)
        if terms > MAX_TERMS:
            check_size(terms=terms)
    except BaseException:
        known.difference_update([identity(each) for each in fresh])
        raise
    for node in fresh:
        if not isinstance(node, (Comparison, Sum)) and isinstance(node, CallsLater):
            if node._runs_users_code():
                callers.append(node)
    return terms


def check_owned(variable: Variable, own: list[Variable]) -> None:
    if variable.index == AUXILIARY:
        raise ModelError("an auxiliary variable belongs in a Decomposition: use model.int_var here")
    if variable.index >= len(own) or own[variable.index] is not variable:
        raise ModelError(
            f"{variable.name} belongs to another model: "
            f"use this model's own, as in model[{variable.name.partition('[')[0]!r}]"
        )
