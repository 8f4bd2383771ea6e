"""The one rewriting of a model into what a back end posts natively."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from ..core.expressions import Expr
from ..core.model import Model
from ..runtime.clock import Clock
from ..runtime.errors import Declined
from ..runtime.garbage import collector_paused
from .builder import Builder, Infeasible
from .differences import contradict_each_other
from .flat import NO_RULE, Flat
from .pieces import Narrowed
from .posters import Poster
from .rewrite import HasWords, Rewriter
from .wiring import post_gates
from .words import words_in

__all__ = ["lower"]

_Presolve: TypeAlias = Callable[[Builder, dict[type, Poster], Clock], None]


@collector_paused()
def lower(
    model: Model,
    posters: Mapping[type, Callable[[Any, Any], Any]],
    clock: Clock,
    largest: int | None = None,
    presolve: _Presolve | None = None,
) -> Flat:
    """The model as primitives, with the global constraints that `posters` accept kept whole.

    Raises Declined if that takes a number whose magnitude is above `largest`.
    """
    if isinstance(model, Narrowed):
        if (key := (largest, presolve, *dict(posters).items())) not in model.translations:
            model.translations[key] = lower(model.whole, posters, clock, largest, presolve)
        whole: Flat = model.translations[key]
        return whole.within(model.piece)
    table = {k: p if isinstance(p, Poster) else Poster(p) for k, p in dict(posters).items()}
    # To look for words first would slow the many models that have none.
    try:
        return _lowered(model, table, clock, largest, presolve, None)
    except (HasWords, Declined) as stop:
        words = words_in(model.conditions + model.objectives)
        if isinstance(stop, Declined) and not words:
            raise
    return _lowered(model, table, clock, largest, presolve, words)


def _lowered(
    model: Model,
    table: dict[type, Poster],
    clock: Clock,
    largest: int | None,
    presolve: _Presolve | None,
    words: dict[int, Expr] | None,
) -> Flat:
    builder = Builder(model.variables, largest, postpones=presolve is not None)
    try:
        Rewriter(builder, table, clock, words).rewrite(model.conditions, model.cost)
        if presolve is not None:
            presolve(builder, table, clock)
            builder.split_postponed()
        post_gates(builder)
    except Infeasible:
        return Flat(builder.domains, infeasible=True)
    except Declined as refusal:
        if builder.rule == NO_RULE:
            raise
        raise Declined(f"{refusal.reason} (in {model.rules[builder.rule]})") from None
    flat = builder.flat
    return Flat(flat.domains, infeasible=True) if contradict_each_other(flat) else flat
