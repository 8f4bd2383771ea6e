"""The one rewriting of a model into what a back end posts natively."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ..core.model import Model
from ..runtime.clock import Clock
from ..runtime.errors import Declined
from ..runtime.garbage import collector_paused
from .builder import Builder, Infeasible
from .differences import contradict_each_other
from .flat import NO_RULE, Flat
from .pieces import Narrowed
from .posters import Poster
from .rewrite import Rewriter

__all__ = ["lower"]


@collector_paused()
def lower(
    model: Model,
    posters: Mapping[type, Callable[[Any, Any], Any]],
    clock: Clock,
    largest: int | None = None,
    presolve: Callable[[Builder, dict[type, Poster], Clock], None] | None = None,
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
    builder = Builder(model.variables, largest, postpones=presolve is not None)
    try:
        Rewriter(builder, table, clock).rewrite(model.conditions, model.cost)
        if presolve is not None:
            presolve(builder, table, clock)
            builder.split_postponed()
    except Infeasible:
        return Flat(builder.domains, infeasible=True)
    except Declined as refusal:
        if builder.rule == NO_RULE:
            raise
        raise Declined(f"{refusal.reason} (in {model.rules[builder.rule]})") from None
    flat = builder.flat
    return Flat(flat.domains, infeasible=True) if contradict_each_other(flat) else flat
