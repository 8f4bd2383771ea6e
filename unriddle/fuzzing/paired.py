"""An expression beside its meaning in plain Python."""

from __future__ import annotations

import operator
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from ..constraints.logic import if_then_else
from ..core.expressions import as_term
from ..core.model import Model
from . import meanings

COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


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
    def narrow(self, depth: int) -> Paired: ...
    def terms(self, depth: int, count: int | None = None) -> Paired: ...
    def condition(self, depth: int) -> Paired: ...


class RandomStructure:
    """A structure that is the first thing in its model, with what can be asked of it.

    `values` has its plain value for each assignment of its variables that keeps its rules.
    """

    numbers: list[Paired]
    flags: list[Paired]

    def __init__(self, model: Model, values: Iterable[tuple[Sequence[int], Any]]) -> None:
        self.size = len(model.variables)
        self.values = {tuple(assignment): value for assignment, value in values}

    def asked(self, expr: Any, ask: Callable[..., Any], *operands: Paired) -> Paired:
        """`ask` is given its plain value, and then those of the operands."""
        given = listed(operands).plain
        return Paired(expr, lambda xs: ask(self.values[tuple(xs[: self.size])], *given(xs)))

    def ask_at(self, place: Paired) -> None:
        """If it is a sequence, add terms and conditions on its item at a variable place."""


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


def decided(condition: Paired) -> Paired:
    """A condition is false where an operand is undefined."""
    return Paired(condition.expr, lambda values: bool(condition.value(values)))


def keyed(pairs: Mapping[Any, Paired]) -> Paired:
    exprs = {key: paired.expr for key, paired in pairs.items()}
    return Paired(exprs, lambda values: {key: x.plain(values) for key, x in pairs.items()})


def listed(pairs: Sequence[Paired]) -> Paired:
    return Paired(
        [paired.expr for paired in pairs], lambda values: [paired.plain(values) for paired in pairs]
    )


def fixed(value: Any) -> Paired:
    return Paired(value, lambda _: value)
