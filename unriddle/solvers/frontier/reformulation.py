"""A structure, stated again with variables that give the sweep fewer states."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ...core.expressions import Expr, Variable


class Reformulation(NamedTuple):
    """`variables` replace the structure's own, and the rest what the sweep was given.

    `restore` sets the structure's own variables in a solution, from the values of the new ones.
    It is not used if any of its conditions or terms still mentions those.
    """

    variables: list[Variable]
    conditions: list[Expr]
    terms: list[Expr]
    restore: Callable[[list[int]], None]
