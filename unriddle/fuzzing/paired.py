"""An expression beside its meaning in plain Python."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..core.expressions import as_term


class Paired(NamedTuple):
    """An expression, and a function of an assignment that raises ArithmeticError if undefined."""

    expr: Any
    plain: Callable[[Sequence[int]], Any]


def apply(build: Callable[..., Any], plain: Callable[..., Any], *operands: Paired) -> Paired:
    expr = as_term(build(*(operand.expr for operand in operands)))
    return Paired(expr, lambda values: plain(*(operand.plain(values) for operand in operands)))


def listed(pairs: list[Paired]) -> Paired:
    return Paired(
        [paired.expr for paired in pairs], lambda values: [paired.plain(values) for paired in pairs]
    )


def fixed(value: Any) -> Paired:
    return Paired(value, lambda _: value)
