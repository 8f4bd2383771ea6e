"""An expression beside its meaning in plain Python."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from ..constraints.logic import if_then_else
from ..core.expressions import as_term
from . import meanings


class Paired(NamedTuple):
    """An expression, and a function of an assignment that raises ArithmeticError if undefined."""

    expr: Any
    plain: Callable[[Sequence[int]], Any]

    def value(self, values: Sequence[int]) -> int | None:
        """That of a term or a condition; or None, if it is undefined."""
        try:
            return int(self.plain(values))
        except ArithmeticError:
            return None


class Source(Protocol):
    """Where the operands come from."""

    rng: random.Random

    def term(self, depth: int) -> Paired: ...
    def terms(self, depth: int, count: int | None = None) -> Paired: ...
    def condition(self, depth: int) -> Paired: ...


def apply(build: Callable[..., Any], plain: Callable[..., Any], *operands: Paired) -> Paired:
    expr = as_term(build(*(operand.expr for operand in operands)))
    return Paired(expr, lambda values: plain(*(operand.plain(values) for operand in operands)))


def call(function: Callable[..., Any], *operands: Paired, **options: Paired) -> Paired:
    """One of our functions, beside its namesake in `meanings`."""
    meaning, args, named = getattr(meanings, function.__name__), listed(operands), keyed(options)
    expr = as_term(function(*args.expr, **named.expr))
    return Paired(expr, lambda values: meaning(*args.plain(values), **named.plain(values)))


def chosen(test: Paired, then: Paired, otherwise: Paired) -> Paired:
    """Unlike an operand, the branch that is not taken may be undefined."""
    expr = if_then_else(test.expr, then.expr, otherwise.expr)
    return Paired(expr, lambda values: (then if test.plain(values) else otherwise).plain(values))


def keyed(pairs: Mapping[Any, Paired]) -> Paired:
    exprs = {key: paired.expr for key, paired in pairs.items()}
    return Paired(exprs, lambda values: {key: x.plain(values) for key, x in pairs.items()})


def listed(pairs: Sequence[Paired]) -> Paired:
    return Paired(
        [paired.expr for paired in pairs], lambda values: [paired.plain(values) for paired in pairs]
    )


def fixed(value: Any) -> Paired:
    return Paired(value, lambda _: value)
